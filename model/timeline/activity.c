#include "model/timeline/activity.h"

#include "model/base/parallel.h"

#define SLACK 1e-9 /* of a column: rounding must not carry a stretch into the next */

struct survey {
    const struct blocks *blocks;
    struct activity_request request;
    double scale;         /* columns in a nanosecond */
    uint32_t *row_of_set; /* `rows` or more for a set that is in none */
    size_t part_count, cell_count;
    unsigned thinning;
    struct activity_cell *cells; /* by part, then as in the result */
};

/* An interval, measured in columns. */
struct edges {
    double left, right;
    int first_column;
};

static inline bool is_in_sight(const struct survey *survey, struct interval time)
{
    struct interval shown = survey->request.axis.shown;
    return time.start < interval_end(shown) && interval_end(time) > shown.start;
}

static inline struct edges edges_of(const struct survey *survey, struct interval time)
{
    struct axis axis = survey->request.axis;
    double left = (double)(time.start - axis.shown.start) * survey->scale;
    return (struct edges){left, left + (double)time.duration * survey->scale,
                          (int)MIN(MAX(left + SLACK, 0), axis.columns - 1)};
}

static inline bool is_in_one_column(struct edges edges)
{
    return edges.left >= 0 && edges.right <= edges.first_column + 1;
}

/* NULL if the samples with these labels are in no row. */
static inline struct activity_cell *row_for(const struct survey *survey,
                                            struct activity_cell *cells, label_set set)
{
    uint32_t row = survey->row_of_set[set];
    return row < survey->request.rows ? cells + row * (size_t)survey->request.axis.columns : NULL;
}

static inline void add_share(const struct blocks *blocks, struct activity_cell *cell,
                             const struct stretch *stretch, double share, double votes)
{
    /* A product, because a branch on the mark could not be predicted. */
    double mark = blocks->marks ? blocks->marks[stretch->node] : 0;
    usage_add(&cell->marked, usage_of(stretch, mark * share));
    cell_add_sample(cell, blocks->timeline, stretch->node, usage_of(stretch, share), votes);
}

static void spread(const struct survey *survey, struct activity_cell *row, struct stretch stretch,
                   struct edges edges)
{
    for (int column = edges.first_column;
         column < survey->request.axis.columns && column + SLACK < edges.right; column++) {
        double width = MIN(edges.right, column + 1) - MAX(edges.left, column);
        add_share(survey->blocks, &row[column], &stretch, width / (edges.right - edges.left), 1);
    }
}

static void add_samples(const struct survey *survey, struct activity_cell *cells,
                        struct sample_range range)
{
    const struct timeline timeline = *survey->blocks->timeline;
    for (sample_id sample = range.first; sample < range.end; sample++) {
        struct activity_cell *row = row_for(survey, cells, timeline.samples.labels[sample]);
        struct stretch stretch;
        if (!row || !timeline_stretch(&timeline, sample, &stretch) ||
            !is_in_sight(survey, stretch.time))
            continue;
        struct edges edges = edges_of(survey, stretch.time);
        if (is_in_one_column(edges))
            add_share(survey->blocks, &row[edges.first_column], &stretch, 1,
                      votes_of(sample, survey->thinning));
        else
            spread(survey, row, stretch, edges);
    }
}

static void add_sums(const struct survey *survey, struct activity_cell *cells, size_t block,
                     int column)
{
    const struct blocks *blocks = survey->blocks;
    for (label_set set = 0; set < blocks->set_count; set++) {
        struct activity_cell *row = row_for(survey, cells, set);
        if (row)
            cell_add_cell(&row[column], &block_cells(blocks, block)[set]);
    }
}

/* The parts take blocks in turns, so that each gets its share of any range. */
static void survey_part(void *context, size_t part)
{
    const struct survey *survey = context;
    const struct blocks *blocks = survey->blocks;
    struct activity_cell *cells = survey->cells + part * survey->cell_count;
    for (size_t block = part; block < blocks->count; block += survey->part_count) {
        if (!is_in_sight(survey, blocks->times[block]))
            continue;
        struct edges edges = edges_of(survey, blocks->times[block]);
        if (is_in_one_column(edges))
            add_sums(survey, cells, block, edges.first_column);
        else
            add_samples(survey, cells, block_samples(blocks, block));
    }
}

static double samples_in_a_cell(const struct timeline *timeline,
                                const struct activity_request *request)
{
    return (double)timeline->samples.count * (double)request->axis.shown.duration /
           (double)timeline->duration / request->axis.columns /
           (double)(request->lanes ? MAX(request->lanes->list.count, 1) : 1);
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

struct activity activity_measure(const struct blocks *blocks, struct activity_request request)
{
    const struct timeline *timeline = blocks->timeline;
    struct survey survey = {
        blocks,
        request,
        request.axis.columns / (double)request.axis.shown.duration,
        list_rows(timeline, &request),
        samples_part_count(&timeline->samples),
        (size_t)request.rows * (size_t)request.axis.columns,
        thinning_for(samples_in_a_cell(timeline, &request)),
    };
    survey.cells = xcalloc(survey.part_count * survey.cell_count, sizeof *survey.cells);
    parallel_run(survey.part_count, survey_part, &survey);
    free(survey.row_of_set);

    /* In a time, a full bar is at least one thread that ran throughout. */
    double peak =
        timeline->lengths ? (double)request.axis.shown.duration / request.axis.columns : 0;
    for (size_t i = 0; i < survey.cell_count; i++) {
        struct activity_cell *cell = &survey.cells[i];
        for (size_t part = 1; part < survey.part_count; part++)
            cell_add_cell(cell, cell + part * survey.cell_count);
        peak = MAX(peak, cell->all.running);
    }
    return (struct activity){request, survey.cells, peak};
}
