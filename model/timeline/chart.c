#include "model/timeline/chart.h"

#define END_OF_STACK UINT32_MAX

enum { PROBES = 32, LEAST_WIDE_BOX = 2, SOLID_TENTHS = 9 };

/* A sample that was found in the column, and its calls from the innermost outwards. Each level of
 * the chart takes one off the end. */
struct probe {
    size_t position;
    int64_t weight;
    bool is_off_cpu;
    ARRAY(node_id) calls;
};

struct charter {
    const struct track *track;
    struct chart chart;
    struct probe probes[PROBES];
    size_t probe_count;
    int64_t column_weight; /* of all its probes */
    ARRAY(uint32_t) open;  /* by level: the boxes of the column before */
};

static void add_probe(struct charter *charter, size_t position, struct stretch stretch,
                      int64_t weight)
{
    charter->column_weight += weight;
    if (charter->probe_count && charter->probes[charter->probe_count - 1].position == position) {
        charter->probes[charter->probe_count - 1].weight += weight;
        return;
    }
    const struct profile *profile = charter->track->timeline->profile;
    struct probe *probe = &charter->probes[charter->probe_count++];
    *probe = (struct probe){position, weight, stretch.is_off_cpu, probe->calls};
    probe->calls.count = 0;
    for (node_id node = stretch.node; node_is_call(profile, node);
         node = profile->stacks.nodes[node].parent)
        array_push(&probe->calls, node);
    if (!probe->calls.count)
        array_push(&probe->calls, stretch.node); /* a sample without a stack gets a box too */
}

/* A sample that reaches the end of its slot stands for all of it. */
static void probe_column(struct charter *charter, int column)
{
    int64_t start = axis_time(charter->chart.axis, column),
            length = MAX(axis_time(charter->chart.axis, column + 1) - start, 1);
    struct axis slots = {{start, length}, (int)MIN(length, PROBES)};
    charter->probe_count = 0;
    charter->column_weight = 0;
    for (int slot = 0; slot < slots.columns; slot++) {
        int64_t from = axis_time(slots, slot), to = axis_time(slots, slot + 1);
        size_t count = track_count_before(charter->track, to);
        if (!count)
            continue;
        struct stretch stretch = track_stretch(charter->track, count - 1);
        int64_t end = interval_end(stretch.time);
        if (end > from)
            add_probe(charter, count - 1, stretch,
                      end >= to ? to - from : end - MAX(from, stretch.time.start));
    }
}

static function_id next_function(const struct charter *charter, const struct probe *probe)
{
    const struct profile *profile = charter->track->timeline->profile;
    if (!probe->calls.count)
        return END_OF_STACK;
    node_id call = array_last(&probe->calls);
    return node_is_call(profile, call) ? node_function(profile, call) : NO_FUNCTION;
}

/* The probes that have one key, such as their next function. */
struct probe_group {
    uint32_t key;
    int64_t weight;
};

/* `keys` is by probe. */
static struct probe_group heaviest_group(const struct charter *charter, const uint32_t *keys)
{
    struct probe_group best = {END_OF_STACK};
    for (size_t i = 0; i < charter->probe_count; i++) {
        struct probe_group group = {keys[i]};
        for (size_t j = i; j < charter->probe_count && (!i || group.key != best.key); j++)
            group.weight += keys[j] == group.key ? charter->probes[j].weight : 0;
        best = group.weight > best.weight ? group : best;
    }
    return best;
}

/* The others are swapped to the end, so that their arrays can be used again. */
static void keep_group(struct charter *charter, const uint32_t *keys, struct probe_group group)
{
    size_t kept = 0;
    for (size_t i = 0; i < charter->probe_count; i++) {
        if (keys[i] != group.key)
            continue;
        struct probe probe = charter->probes[i];
        charter->probes[i] = charter->probes[kept];
        charter->probes[kept++] = probe;
    }
    charter->probe_count = kept;
}

/* Keeps the probes of the function that weighs most at the next level, and of those only one call
 * if that has half the weight. The key is END_OF_STACK if it is the level above that weighs most.
 */
static struct probe_group keep_heaviest(struct charter *charter)
{
    uint32_t keys[PROBES] = {0};
    for (size_t i = 0; i < charter->probe_count; i++)
        keys[i] = next_function(charter, &charter->probes[i]);
    struct probe_group function = heaviest_group(charter, keys);
    if (function.key == END_OF_STACK)
        return function;
    keep_group(charter, keys, function);
    for (size_t i = 0; i < charter->probe_count; i++)
        keys[i] = array_last(&charter->probes[i].calls);
    struct probe_group call = heaviest_group(charter, keys);
    if (call.weight >= function.weight - call.weight)
        keep_group(charter, keys, call);
    return function;
}

/* The box, one column wide, of the probes that are left. They move on to the next level. */
static struct chart_box take_cell(struct charter *charter, struct probe_group function, int column)
{
    struct chart_box cell = {function.key, .start = column, .end = column + 1, .is_off_cpu = true};
    for (size_t i = 0; i < charter->probe_count; i++) {
        struct probe *probe = &charter->probes[i];
        cell.last = (struct chart_edge){probe->position, probe->calls.items[--probe->calls.count]};
        cell.first = i ? cell.first : cell.last;
        cell.is_off_cpu &= probe->is_off_cpu;
    }
    cell.solid_width = function.weight >= scale_down(charter->column_weight, SOLID_TENTHS, 10);
    cell.is_several = cell.first.call != cell.last.call;
    return cell;
}

/* A call that can be seen by itself never joins its neighbours. */
static bool extend(struct chart_box *box, const struct chart_box *cell)
{
    if (box->function != cell->function || box->is_several != cell->is_several ||
        (!box->is_several && box->last.call != cell->first.call))
        return false;
    box->end = cell->end;
    box->last = cell->last;
    box->solid_width += cell->solid_width;
    box->is_off_cpu &= cell->is_off_cpu;
    return true;
}

static void add_column(struct charter *charter, int column)
{
    struct chart *chart = &charter->chart;
    probe_column(charter, column);
    uint32_t level = 0, parent = NO_BOX;
    for (struct probe_group function; (function = keep_heaviest(charter)).key != END_OF_STACK;
         level++) {
        struct chart_box cell = take_cell(charter, function, column);
        cell.parent = parent;
        cell.level = level;
        if (level >= charter->open.count ||
            !extend(&chart->boxes.items[charter->open.items[level]], &cell)) {
            charter->open.count = level;
            array_push(&charter->open, (uint32_t)chart->boxes.count);
            array_push(&chart->boxes, cell);
        }
        parent = charter->open.items[level];
    }
    charter->open.count = level;
    chart->deepest[column] = parent;
    chart->levels = MAX(chart->levels, level);
}

struct chart chart_new(const struct track *track, struct axis axis)
{
    struct charter charter = {track, {axis}};
    charter.chart.deepest = xmalloc((size_t)axis.columns, sizeof *charter.chart.deepest);
    for (int column = 0; column < axis.columns; column++)
        add_column(&charter, column);
    for (size_t i = 0; i < PROBES; i++)
        array_free(&charter.probes[i].calls);
    array_free(&charter.open);
    return charter.chart;
}

void chart_free(struct chart *chart)
{
    array_free(&chart->boxes);
    free(chart->deepest);
    *chart = (struct chart){0};
}

const struct chart_box *chart_box_at(const struct chart *chart, int column, uint32_t level)
{
    uint32_t box = chart->deepest[column];
    while (box != NO_BOX && chart->boxes.items[box].level > level)
        box = chart->boxes.items[box].parent;
    return box == NO_BOX ? NULL : &chart->boxes.items[box];
}

struct column_range chart_run_at(const struct chart *chart, int column, uint32_t level)
{
    const struct chart_box *box = chart_box_at(chart, column, level);
    struct column_range run = {column, column + 1};
    while (run.start && chart_box_at(chart, run.start - 1, level) == box)
        run.start--;
    while (run.end < chart->axis.columns && chart_box_at(chart, run.end, level) == box)
        run.end++;
    return run;
}

struct extent chart_box_extent(const struct chart_box *box, const struct track *track)
{
    const struct timeline *timeline = track->timeline;
    size_t first = track_call_first(track, box->first.position, box->first.call),
           last = track_call_last(track, box->last.position, box->last.call);
    int64_t start = track_stretch(track, first).time.start,
            end = MIN(interval_end(track_stretch(track, last).time), timeline->duration);
    struct extent extent = {{start, end - start}};
    bool *marks = timeline_mark_function(timeline, box->function);
    for (size_t position = first; position <= last; position++) {
        struct stretch stretch = track_recorded_stretch(track, position);
        bool is_own =
            box->function ? marks[stretch.node] : !node_is_call(timeline->profile, stretch.node);
        int64_t *sum = is_own ? &extent.own : &extent.others;
        *sum = saturating_sum(*sum, stretch.time.duration);
    }
    free(marks);
    return extent;
}

struct interval chart_gap_extent(const struct chart *chart, int column, const struct track *track)
{
    size_t before = track_count_before(track, axis_time(chart->axis, column + 1));
    int64_t start = before ? interval_end(track_stretch(track, before - 1).time) : 0;
    int64_t end = before < track->samples.count ? track_stretch(track, before).time.start
                                                : track->timeline->duration;
    return (struct interval){MIN(start, end), MAX(end - start, 0)};
}

struct ranked_box {
    uint32_t box;
    int own_width;
    bool is_several;
};

static int longer_first(const void *left, const void *right)
{
    const struct ranked_box *a = left, *b = right;
    bool a_is_long = !a->is_several && a->own_width >= LEAST_WIDE_BOX,
         b_is_long = !b->is_several && b->own_width >= LEAST_WIDE_BOX;
    return a_is_long != b_is_long         ? COMPARE(b_is_long, a_is_long)
           : a->own_width != b->own_width ? COMPARE(b->own_width, a->own_width)
                                          : COMPARE(a->box, b->box);
}

const struct chart_box *chart_longest(const struct chart *chart, size_t rank)
{
    if (rank >= chart->boxes.count)
        return NULL;
    struct ranked_box *ranked = xmalloc(chart->boxes.count, sizeof *ranked);
    for (uint32_t i = 0; i < chart->boxes.count; i++) {
        const struct chart_box *box = &chart->boxes.items[i];
        int width = box->solid_width;
        ranked[i] = (struct ranked_box){i, width, box->is_several};
        if (box->parent != NO_BOX && width >= LEAST_WIDE_BOX &&
            box->is_several == ranked[box->parent].is_several)
            ranked[box->parent].own_width -= width;
    }
    qsort(ranked, chart->boxes.count, sizeof *ranked, longer_first);
    struct ranked_box found = ranked[rank];
    free(ranked);
    return !rank || found.own_width >= LEAST_WIDE_BOX ? &chart->boxes.items[found.box] : NULL;
}
