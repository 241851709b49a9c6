#include "model/timeline/activity.h"

#include "model/base/parallel.h"

enum { LEAST_SAMPLES_FOR_A_THREAD = 1 << 17 };

struct survey {
    const struct timeline *timeline;
    struct activity_request request;
    uint32_t *row_of_set; /* `rows` or more for a set that is in none */
    size_t part_count, cell_count;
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
                             const struct stretch *stretch, double share)
{
    function_id function = survey->timeline->functions[stretch->node];
    struct usage usage = {stretch->is_off_cpu ? 0 : share * (double)stretch->value,
                          stretch->is_off_cpu ? share * (double)stretch->time.duration : 0};
    if (survey->request.marks && survey->request.marks[stretch->node])
        add_usage(&cell->marked, usage);
    if (function == IDLE_FUNCTION)
        return;
    add_usage(&cell->all, usage);
    if (survey->request.lanes)
        vote(cell, function, usage.running);
}

/* Spreads a stretch over the columns that it touches. */
static inline void add_stretch(const struct survey *survey, struct activity_cell *row,
                               const struct stretch *stretch, double scale)
{
    const double slack = 1e-9; /* rounding must not carry a stretch into the next column */
    struct axis axis = survey->request.axis;
    double left = (double)(stretch->time.start - axis.shown.start) * scale,
           width = (double)stretch->time.duration * scale, right = left + width;
    if (right <= slack || left >= axis.columns)
        return;
    int first = (int)MIN(MAX(left + slack, 0), axis.columns - 1);
    if (left >= 0 && right <= first + 1) {
        add_share(survey, &row[first], stretch, 1);
        return;
    }
    for (int column = first; column < axis.columns && column + slack < right; column++)
        add_share(survey, &row[column], stretch,
                  (MIN(right, column + 1) - MAX(left, column)) / width);
}

static void survey_part(void *context, size_t part)
{
    const struct survey survey = *(const struct survey *)context;
    const struct timeline timeline = *survey.timeline;
    const struct samples *samples = timeline_samples(&timeline);
    struct axis axis = survey.request.axis;
    struct activity_cell *cells = survey.cells + part * survey.cell_count;
    double scale = axis.columns / (double)axis.shown.duration;
    size_t end = part_start(samples->count, survey.part_count, part + 1);
    for (size_t sample = part_start(samples->count, survey.part_count, part); sample < end;
         sample++) {
        size_t row = survey.row_of_set[samples->labels[sample]];
        struct stretch stretch;
        if (row < survey.request.rows && timeline_stretch(&timeline, (sample_id)sample, &stretch))
            add_stretch(&survey, cells + row * (size_t)axis.columns, &stretch, scale);
    }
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

struct activity activity_measure(const struct timeline *timeline, struct activity_request request)
{
    struct survey survey = {
        timeline,
        request,
        list_rows(timeline, &request),
        parallel_parts(timeline_samples(timeline)->count, LEAST_SAMPLES_FOR_A_THREAD),
        (size_t)request.rows * (size_t)request.axis.columns,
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
