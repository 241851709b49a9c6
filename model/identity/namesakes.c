#include "model/identity/namesakes.h"

#include "model/base/sorted.h"

/* What speaks for a pair. The best alignment in order is the one with the most points. */
enum {
    POINTS_FOR_ANY_PAIR = 1,
    POINTS_FOR_COLUMN = 2,
    POINTS_FOR_LIKELY_PLACE = 2,
    POINTS_FOR_A_CALLER = 2,
    POINTS_FOR_ALL_CALLERS = 2,
    POINTS_FOR_A_CALLEE = 2,
    POINTS_FOR_ALL_CALLEES = 1,
    WINDOW = 2000, /* aligning takes the square of this in time and memory */
};

/* How far the landmarks around a position have moved. */
struct shift {
    uint64_t before, after;
    bool is_certain;  /* there is one on either side, and they agree */
    bool is_possible; /* no landmark after it has stayed in its place */
};

struct candidates {
    ARRAY(struct namesake *) list;
};

static struct shift shift_at(struct landmarks landmarks, uint64_t position)
{
    size_t next = PARTITION_POINT(i, landmarks.count, landmarks.items[i].known < position);
    struct shift shift = {.is_possible = true};
    if (next)
        shift.before = shift.after =
            landmarks.items[next - 1].added - landmarks.items[next - 1].known;
    if (next < landmarks.count) {
        shift.after = landmarks.items[next].added - landmarks.items[next].known;
        shift.is_certain = shift.before == shift.after;
        shift.is_possible = shift.before || shift.after;
    }
    return shift;
}

static void pair(struct namesake *known, struct namesake *added)
{
    known->counterpart = added->function;
    added->counterpart = known->function;
}

static void pair_certain(struct namesakes known, struct namesakes added, struct landmarks landmarks)
{
    size_t next = 0;
    for (size_t i = 0; i < known.count; i++) {
        struct shift shift = shift_at(landmarks, known.items[i].position);
        uint64_t expected = known.items[i].position + shift.after;
        while (shift.is_certain && next < added.count && added.items[next].position < expected)
            next++;
        if (shift.is_certain && next < added.count && added.items[next].position == expected)
            pair(&known.items[i], &added.items[next++]);
    }
}

/* 0 if the two cannot be one. Away from its place, that takes two signs out of three. */
static unsigned points_for(const struct namesake *known, const struct namesake *added,
                           struct shift shift, bool counts_agree)
{
    struct neighbours a = known->neighbours, b = added->neighbours;
    uint64_t moved = added->position - known->position;
    bool is_in_place = moved == shift.before || moved == shift.after;
    bool shares_caller = a.callers & b.callers;
    if (!is_in_place && shares_caller + counts_agree + shift.is_possible < 2)
        return 0;
    return (unsigned)(POINTS_FOR_ANY_PAIR + POINTS_FOR_LIKELY_PLACE * is_in_place +
                      POINTS_FOR_COLUMN * ((uint32_t)moved == 0) +
                      POINTS_FOR_A_CALLER * shares_caller +
                      POINTS_FOR_ALL_CALLERS * (a.callers == b.callers) +
                      POINTS_FOR_A_CALLEE * ((a.callees & b.callees) != 0) +
                      POINTS_FOR_ALL_CALLEES * (a.callees == b.callees));
}

/* As for a longest common subsequence: best[i][j] is the most that the two lists from there on
 * can score. */
static void align(struct namesake **known, size_t known_count, struct namesake **added,
                  size_t added_count, struct landmarks landmarks, bool counts_agree)
{
    size_t width = added_count + 1;
    uint16_t *best = xcalloc((known_count + 1) * width, sizeof *best);
    for (size_t i = known_count; i--;) {
        struct shift shift = shift_at(landmarks, known[i]->position);
        uint16_t *row = best + i * width, *below = row + width;
        for (size_t j = added_count; j--;) {
            unsigned paired = points_for(known[i], added[j], shift, counts_agree) + below[j + 1];
            row[j] = (uint16_t)MAX(paired, (unsigned)MAX(below[j], row[j + 1]));
        }
    }
    for (size_t i = 0, j = 0; i < known_count && j < added_count;) {
        const uint16_t *row = best + i * width, *below = row + width;
        unsigned points =
            points_for(known[i], added[j], shift_at(landmarks, known[i]->position), counts_agree);
        if (points && row[j] == points + below[j + 1])
            pair(known[i++], added[j++]);
        else if (row[j] == below[j])
            i++;
        else
            j++;
    }
    free(best);
}

static struct candidates unpaired(struct namesakes namesakes)
{
    struct candidates candidates = {0};
    for (size_t i = 0; i < namesakes.count; i++)
        if (namesakes.items[i].counterpart == NO_FUNCTION)
            array_push(&candidates.list, &namesakes.items[i]);
    return candidates;
}

static void align_unpaired(struct namesakes known, struct namesakes added,
                           struct landmarks landmarks)
{
    struct candidates a = unpaired(known), b = unpaired(added);
    size_t windows =
        a.list.count && b.list.count ? MAX(a.list.count, b.list.count) / WINDOW + 1 : 0;
    for (size_t i = 0; i < windows; i++) {
        size_t a_start = a.list.count * i / windows, b_start = b.list.count * i / windows;
        align(a.list.items + a_start, a.list.count * (i + 1) / windows - a_start,
              b.list.items + b_start, b.list.count * (i + 1) / windows - b_start, landmarks,
              known.count == added.count);
    }
    array_free(&a.list);
    array_free(&b.list);
}

static bool have_same_positions(struct namesakes known, struct namesakes added)
{
    for (size_t i = 0; known.count == added.count && i < known.count; i++)
        if (known.items[i].position != added.items[i].position)
            return false;
    return known.count == added.count;
}

void namesakes_pair(struct namesakes known, struct namesakes added, struct landmarks landmarks)
{
    if (have_same_positions(known, added)) {
        for (size_t i = 0; i < known.count; i++)
            pair(&known.items[i], &added.items[i]);
        return;
    }
    pair_certain(known, added, landmarks);
    align_unpaired(known, added, landmarks);
    /* One alignment keeps the order, so it leaves out what has changed places. */
    align_unpaired(known, added, landmarks);
}
