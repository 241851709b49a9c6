#include "loaders/formats/traceprof/rows.h"

#include "loaders/syntax/traceprof_notes.h"
#include "model/base/number.h"

struct fit {
    int64_t reported, children_reported, total, self;
};

void rows_add(struct rows *rows, label_set thread, const struct row_text *text)
{
    struct read_row row = {
        .frame = builder_function(rows->builder, &text->function),
        .thread = thread,
        .duration_end = (uint32_t)text->duration_end,
        .mark_column = (uint32_t)text->mark_column,
        .has_siblings = text->has_siblings,
        .is_hot = text->is_hot,
        .duration = text->duration,
        .calls = text->count != NO_COUNT ? text->count : text->duration != UNTIMED,
    };
    array_push(&rows->list, row);
}

static int64_t find_time_field_end(const struct read_row *rows, size_t count)
{
    int64_t end = UINT32_MAX;
    if (rows[0].duration == UNTIMED)
        end = (int64_t)rows[0].mark_column - 1 - rows[0].has_siblings;
    for (size_t i = 0; i < count; i++)
        if (rows[i].duration != UNTIMED)
            end = MIN(end, rows[i].duration_end);
    return end;
}

/* In a report, a time that rounds up to one more digit pushes its mark to the right. */
static int64_t indent_of(const struct read_row *row, enum layout layout, int64_t field_end)
{
    if (layout != LAYOUT_REPORT)
        return row->mark_column;
    return (int64_t)row->mark_column - (row->duration == UNTIMED ? field_end : row->duration_end);
}

void rows_link(struct rows *rows, enum layout layout)
{
    struct read_row *list = rows->list.items;
    if (rows->linked == rows->list.count)
        return;
    int64_t field_end = find_time_field_end(list + rows->linked, rows->list.count - rows->linked);
    for (uint32_t above = NO_ROW; rows->linked < rows->list.count;
         above = (uint32_t)rows->linked++) {
        struct read_row *row = &list[rows->linked];
        int64_t indent = indent_of(row, layout, field_end);
        for (; above != NO_ROW; above = list[above].parent) {
            int64_t outer = indent_of(&list[above], layout, field_end);
            if (outer < indent ||
                (outer == indent && !row->has_siblings && !list[above].has_siblings))
                break;
        }
        row->parent = above;
    }
}

static bool durations_fit(const struct rows *rows, int64_t unit)
{
    int64_t sum = 0;
    for (size_t i = 0; i < rows->list.count; i++)
        if (__builtin_add_overflow(sum, MAX(rows->list.items[i].duration, 0), &sum))
            return false;
    return !__builtin_mul_overflow(sum, unit, &sum);
}

/* If children add up to more than their parent, scales them down: the parent's time is more
 * reliable. */
static struct fit *fit_rows(const struct rows *rows, int64_t unit)
{
    const struct read_row *list = rows->list.items;
    struct fit *fits = xcalloc(rows->list.count, sizeof *fits);
    for (size_t i = rows->list.count; i--;) {
        fits[i].reported =
            list[i].duration == UNTIMED ? fits[i].children_reported : list[i].duration * unit;
        if (list[i].parent != NO_ROW)
            fits[list[i].parent].children_reported += fits[i].reported;
    }
    for (size_t i = 0; i < rows->list.count; i++) {
        fits[i].total = fits[i].reported;
        if (list[i].parent != NO_ROW) {
            struct fit *parent = &fits[list[i].parent];
            if (parent->children_reported > parent->total)
                fits[i].total =
                    scale_down(fits[i].reported, parent->total, parent->children_reported);
            parent->self -= fits[i].total;
        }
        fits[i].self = fits[i].total;
    }
    return fits;
}

static void note_row(struct builder *builder, const struct read_row *row, const struct fit *fit,
                     enum layout layout)
{
    if (row->duration == UNTIMED) {
        builder_sample_detail(
            builder, row->sample,
            &(struct detail_spec){SPAN(TRACEPROF_UNTIMED), DETAIL_ANY,
                                  SPAN("was running when tracing began or ended")});
        return;
    }
    builder_sample_detail(builder, row->sample,
                          &(struct detail_spec){SPAN(TRACEPROF_PRINTED_TIME),
                                                .number = fit->reported, .weight = fit->total,
                                                .internal = true});
    if (layout == LAYOUT_REPORT && (row->is_hot || row->duration > TRACEPROF_HOT_MILLISECONDS))
        builder_sample_detail(builder, row->sample,
                              &(struct detail_spec){SPAN(TRACEPROF_HOT),
                                                    .number = row->is_hot ? fit->reported : 0,
                                                    .weight = fit->reported, .internal = true});
    if (fit->reported - fit->total < NANOSECONDS_IN_MILLISECOND) /* that much is only rounding */
        return;
    builder_sample_detail(builder, row->sample,
                          &(struct detail_spec){SPAN("cut to fit"),
                                                .number = fit->reported - fit->total,
                                                .unit = UNIT_NANOSECONDS, .is_caveat = true});
    builder_detail(builder, ROOT_NODE,
                   &(struct detail_spec){SPAN("rows cut to fit"), .number = 1, .is_caveat = true});
}

static void add_durations(const struct rows *rows, const struct metric_spec *spec,
                          enum layout layout, int64_t unit)
{
    struct builder *builder = rows->builder;
    metric_id metric = builder_metric(builder, spec);
    if (!durations_fit(rows, unit)) {
        builder_fail_overflow(builder, metric);
        return;
    }
    struct fit *fits = fit_rows(rows, unit);
    for (size_t i = 0; i < rows->list.count; i++) {
        builder_add_value(builder, rows->list.items[i].sample, metric, fits[i].self);
        if (spec->unit == UNIT_NANOSECONDS)
            note_row(builder, &rows->list.items[i], &fits[i], layout);
        else
            builder_count_samples(builder, metric, fits[i].self);
    }
    free(fits);
}

bool rows_flush(struct rows *rows, enum layout layout, int64_t unit)
{
    struct builder *builder = rows->builder;
    struct read_row *list = rows->list.items;
    if (!rows->list.count)
        return true;
    rows_link(rows, layout);
    for (size_t i = 0; i < rows->list.count; i++) {
        const struct read_row *parent = list[i].parent == NO_ROW ? NULL : &list[list[i].parent];
        list[i].thread = parent ? parent->thread : list[i].thread;
        list[i].node = builder_append(builder, parent ? parent->node : ROOT_NODE, list[i].frame);
        list[i].sample = builder_sample(builder, list[i].node, list[i].thread);
    }
    if (unit)
        add_durations(
            rows,
            &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS,
                                  .in_milliseconds = unit % NANOSECONDS_IN_MILLISECOND == 0},
            layout, unit);
    if (layout == LAYOUT_SAMPLES)
        add_durations(rows, &(struct metric_spec){SPAN("samples"), .is_count = true}, layout, 1);
    metric_id calls = builder_calls_metric(builder);
    for (size_t i = 0; i < rows->list.count; i++)
        builder_add_value(builder, list[i].sample, calls, list[i].calls);
    rows->list.count = rows->linked = 0;
    return !builder_failure(builder);
}
