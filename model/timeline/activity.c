#include "model/timeline/activity.h"

#include "model/base/parallel.h"

#define SLACK 1e-9 /* of a column: rounding must not carry a stretch into the next */

enum { VOTES_FOR_A_CELL = 64, MOST_THINNING = 6 };

struct survey {
    const struct timeline *timeline;
    struct activity_request request;
    bool takes_only_marked;
    const struct interval *blocks; /* NULL if the whole run is in sight */
    uint32_t *row_of_set;          /* `rows` or more for a set that is in none */
    size_t part_count, cell_count;
    unsigned thinning; /* one in 2^thinning of the samples that fit in a column gets a vote */
    struct activity_cell *cells; /* by part, then as in the result */
};

/* Boyer and Moore's majority vote, with weights. It needs no table of functions for each cell. */
static inline void vote(struct activity_cell *cell, function_id function, double weight)
{
    cell->lead += cell->hottest == function ? weight : -weight;
    if (cell->lead < 0) {
        cell->hottest = function;
        cell->lead = -cell->lead;
    }
}

static inline void add_usage(struct usage *sum, struct usage usage)
{
    sum->running += usage.running;
    sum->off_cpu += usage.off_cpu;
}

static inline void add_share(const struct survey *survey, struct activity_cell *cell,
                             const struct stretch *stretch, double share, double votes)
{
    const struct timeline *timeline = survey->timeline;
    struct usage usage = {stretch->is_off_cpu ? 0 : share * (double)stretch->value,
                          stretch->is_off_cpu ? share * (double)stretch->time.duration : 0};
    /* A product, because a branch on the mark could not be predicted. */
    double mark = survey->request.marks ? survey->request.marks[stretch->node] : 0;
    add_usage(&cell->marked, (struct usage){mark * usage.running, mark * usage.off_cpu});
    if (timeline_is_idle(timeline, stretch->node))
        return;
    add_usage(&cell->all, usage);
    if (survey->request.lanes && (votes > 0 || !cell->hottest))
        vote(cell, node_function(timeline->profile, stretch->node), usage.running * MAX(votes, 1));
}

/* Spreads a stretch over the columns that it touches, given its edges in columns. */
static void spread(const struct survey *survey, struct activity_cell *row, struct stretch stretch,
                   double left, double right)
{
    for (int column = (int)MAX(left + SLACK, 0);
         column < survey->request.axis.columns && column + SLACK < right; column++)
        add_share(survey, &row[column], &stretch,
                  (MIN(right, column + 1) - MAX(left, column)) / (right - left), 1);
}

/* Threads take turns in a pattern, so every Nth sample would not be a fair choice. */
static inline double votes_of(sample_id sample, unsigned thinning)
{
    const uint32_t golden_ratio = 0x9e3779b9;
    return sample * golden_ratio <= UINT32_MAX >> thinning ? 1U << thinning : 0;
}

static void survey_block(const struct survey *survey, struct activity_cell *cells, size_t block)
{
    const struct timeline timeline = *survey->timeline;
    const struct axis axis = survey->request.axis;
    double scale = axis.columns / (double)axis.shown.duration;
    uint16_t taken[BLOCK_SAMPLES];
    sample_id first = (sample_id)(block * BLOCK_SAMPLES);
    size_t count = 0, size = MIN(BLOCK_SAMPLES, timeline.samples.count - first);
    for (size_t i = 0; i < size; i++) {
        taken[count] = (uint16_t)i;
        bool is_taken =
            survey->row_of_set[timeline.samples.labels[first + i]] < survey->request.rows;
        if (survey->takes_only_marked && is_taken) {
            node_id node = trail_node(&timeline.trail, first + (sample_id)i, timeline.metric);
            is_taken = node != NO_NODE && survey->request.marks[node];
        }
        count += is_taken;
    }
    for (size_t i = 0; i < count; i++) {
        sample_id sample = first + taken[i];
        struct stretch stretch;
        if (!timeline_stretch(&timeline, sample, &stretch) ||
            stretch.time.start >= interval_end(axis.shown) ||
            interval_end(stretch.time) <= axis.shown.start)
            continue;
        double left = (double)(stretch.time.start - axis.shown.start) * scale,
               right = left + (double)stretch.time.duration * scale;
        int column = (int)MIN(MAX(left + SLACK, 0), axis.columns - 1);
        struct activity_cell *own =
            cells + survey->row_of_set[timeline.samples.labels[sample]] * (size_t)axis.columns;
        if (left >= 0 && right <= column + 1)
            add_share(survey, &own[column], &stretch, 1, votes_of(sample, survey->thinning));
        else
            spread(survey, own, stretch, left, right);
    }
}

/* The parts take blocks in turns, so that each gets its share of any range. */
static void survey_part(void *context, size_t part)
{
    const struct survey *survey = context;
    struct interval shown = survey->request.axis.shown;
    for (size_t block = part; block < timeline_block_count(survey->timeline);
         block += survey->part_count)
        if (!survey->blocks || (survey->blocks[block].start < interval_end(shown) &&
                                interval_end(survey->blocks[block]) > shown.start))
            survey_block(survey, survey->cells + part * survey->cell_count, block);
}

/* Finding a sample's function is most of the work, and a colour needs only so many. */
static unsigned thinning_for(const struct timeline *timeline,
                             const struct activity_request *request)
{
    double per_cell = (double)timeline->samples.count * (double)request->axis.shown.duration /
                      (double)timeline->duration / request->axis.columns /
                      (double)(request->lanes ? MAX(request->lanes->list.count, 1) : 1);
    unsigned thinning = 0;
    while (thinning < MOST_THINNING && per_cell >= VOTES_FOR_A_CELL << (thinning + 1))
        thinning++;
    return thinning;
}

static uint32_t *list_rows(const struct timeline *timeline, const struct activity_request *request)
{
    size_t count = labels_set_count(&timeline->profile->recording->labels);
    uint32_t *rows = xmalloc(count, sizeof *rows);
    for (label_set set = 0; set < count; set++) {
        uint32_t lane = request->lanes                   ? request->lanes->of_set[set]
                        : timeline_admits(timeline, set) ? 0
                                                         : NO_LANE;
        rows[set] = lane < request->first_lane ? NO_LANE : lane - request->first_lane;
    }
    return rows;
}

static struct activity run_survey(struct timeline *timeline, struct activity_request request,
                                  bool takes_only_marked)
{
    struct survey survey = {
        timeline,
        request,
        takes_only_marked,
        request.axis.shown.duration < timeline->duration ? timeline_blocks(timeline) : NULL,
        list_rows(timeline, &request),
        parallel_parts(timeline->samples.count, LEAST_SAMPLES_FOR_A_THREAD),
        (size_t)request.rows * (size_t)request.axis.columns,
        thinning_for(timeline, &request),
    };
    survey.cells = xcalloc(survey.part_count * survey.cell_count, sizeof *survey.cells);
    parallel_run(survey.part_count, survey_part, &survey);
    free(survey.row_of_set);

    /* In a time, a full bar is at least one thread that ran throughout. */
    double peak =
        timeline->lengths ? (double)request.axis.shown.duration / request.axis.columns : 0;
    for (size_t i = 0; i < survey.cell_count; i++) {
        struct activity_cell *cell = &survey.cells[i];
        for (size_t part = 1; part < survey.part_count; part++) {
            const struct activity_cell *other = cell + part * survey.cell_count;
            add_usage(&cell->all, other->all);
            add_usage(&cell->marked, other->marked);
            vote(cell, other->hottest, other->lead);
        }
        peak = MAX(peak, cell->all.running);
    }
    return (struct activity){request, survey.cells, peak};
}

struct activity activity_measure(struct timeline *timeline, struct activity_request request)
{
    return run_survey(timeline, request, false);
}

void activity_mark(struct activity *activity, struct timeline *timeline, const bool *marks)
{
    activity->request.marks = marks;
    if (!activity->cells)
        return;
    struct activity_cell *marked =
        marks ? run_survey(timeline, activity->request, true).cells : NULL;
    for (size_t i = 0; i < (size_t)activity->request.rows * (size_t)activity->request.axis.columns;
         i++)
        activity->cells[i].marked = marked ? marked[i].marked : (struct usage){0};
    free(marked);
}
