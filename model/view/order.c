#include "model/view/order.h"

/* From this many on, sorting by digits beats sorting by comparisons. */
enum { FEW = 96, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, NAME_STEP = sizeof(uint64_t) };

struct naming {
    const struct symbols *symbols;
    bool reversed;
};

/* Items whose keys tie, and whose names agree in the first `name_offset` bytes. */
struct tie {
    size_t start, count, name_offset;
};

static int compare_strings(const struct symbols *symbols, string_id a, string_id b)
{
    return a == b ? 0 : span_compare(symbols_string(symbols, a), symbols_string(symbols, b));
}

static int compare_places(const struct symbols *symbols, frame_id a, frame_id b)
{
    const struct function *f = frame_function(symbols, a), *g = frame_function(symbols, b);
    const struct site *s = &symbols->sites.items[a], *t = &symbols->sites.items[b];
    int order = compare_strings(symbols, f->file, g->file);
    order = order ? order : compare_strings(symbols, f->module, g->module);
    order = order ? order : COMPARE(f->line, g->line);
    order = order ? order : COMPARE(s->line, t->line);
    return order ? order : COMPARE(s->offset, t->offset);
}

static int compare_ranked(const void *left, const void *right, void *context)
{
    const struct ranked *a = left, *b = right;
    const struct naming *naming = context;
    const struct symbols *symbols = naming->symbols;
    if (a->key != b->key)
        return COMPARE(a->key, b->key);
    int order = compare_strings(symbols, frame_function(symbols, a->frame)->name,
                                frame_function(symbols, b->frame)->name);
    if (order)
        return naming->reversed ? -order : order;
    order = compare_places(symbols, a->frame, b->frame);
    return order ? order : COMPARE(a->index, b->index);
}

static void sort_by_key(struct ranked *items, size_t count, struct ranked *spare)
{
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    struct ranked *from = items, *to = spare;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGIT_VALUES == 0)
            continue;
        size_t next[DIGIT_VALUES + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
        for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
        struct ranked *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

/* Makes the next bytes of each name its key. Returns false if every name has run out. */
static bool key_by_names(struct ranked *items, size_t count, size_t offset,
                         const struct naming *naming)
{
    bool any_left = false;
    for (size_t i = 0; i < count; i++) {
        struct span rest = span_skip(
            function_name(naming->symbols, frame_function_id(naming->symbols, items[i].frame)),
            offset);
        uint64_t key = 0;
        for (size_t at = 0; at < NAME_STEP; at++)
            key = key << 8 | (at < rest.size ? (uint8_t)rest.data[at] : 0);
        items[i].key = naming->reversed ? ~key : key;
        any_left |= rest.size > 0;
    }
    return any_left;
}

void order_ranked(struct ranked *items, size_t count, size_t wanted, const struct symbols *symbols,
                  bool names_reversed)
{
    struct naming naming = {symbols, names_reversed};
    if (count < FEW) {
        if (count > 1)
            qsort_r(items, count, sizeof *items, compare_ranked, &naming);
        return;
    }
    struct ranked *spare = xmalloc(count, sizeof *spare);
    ARRAY(struct tie) ties = {0};
    for (struct tie run = {0, count, 0};;) {
        sort_by_key(items + run.start, run.count, spare);
        for (size_t start = run.start, end; start < MIN(run.start + run.count, wanted);
             start = end) {
            for (end = start + 1;
                 end < run.start + run.count && items[end].key == items[start].key;)
                end++;
            size_t size = end - start;
            if (size >= FEW && key_by_names(items + start, size, run.name_offset, &naming))
                array_push(&ties, (struct tie){start, size, run.name_offset + NAME_STEP});
            else if (size > 1)
                qsort_r(items + start, size, sizeof *items, compare_ranked, &naming);
        }
        if (!ties.count)
            break;
        run = ties.items[--ties.count];
    }
    array_free(&ties);
    free(spare);
}
