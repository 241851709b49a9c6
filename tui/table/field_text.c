/* What the fields of tui/table/fields.h say of a row. */
#include <math.h>

#include "model/base/text.h"
#include "model/view/changes.h"
#include "model/view/timeline.h"
#include "model/view/values.h"
#include "tui/table/fields.h"

static int64_t stored(const struct field *field, const struct row *row, enum side side)
{
    return field->of_self ? row->cost[side].self : row->cost[side].total;
}

static amount value_of(const struct field *field, const struct view *view, const struct row *row,
                       enum side side)
{
    return view_amount(view, stored(field, row, side), side);
}

static void add_amount(struct buffer *out, const struct metric *metric, amount value, bool compact)
{
    struct buffer text = {0};
    (compact ? metric_add_compact : metric_add_readable)(metric->label[0] ? &text : out, metric,
                                                         value);
    text_add_safe(out, buffer_span(&text));
    buffer_free(&text);
}

static void add_value(struct buffer *out, const struct view *view, amount value, bool compact)
{
    add_amount(out, view_metric(view), value, compact);
}

/* Bytes or time divided by a count keep their unit. Any other ratio is a plain number. */
static void add_column(struct buffer *out, const struct field *field, const struct view *view,
                       const struct row *row, bool compact)
{
    const struct column *column = field->column;
    const struct metric *metric = profile_metric(view->profile, column->metric);
    amount value = row_column(view, row, column, field->side, field->of_self);
    if (isnan(value))
        return;
    if (!field->of_self && !metric->per_node && row_total_is_bound(view, row))
        buffer_add_char(out, column->divisor == NO_METRIC ? '<' : '?');
    if (column->divisor == NO_METRIC || fabsl(value) >= 1000 ||
        (metric->unit != UNIT_COUNT &&
         profile_metric(view->profile, column->divisor)->unit == UNIT_COUNT))
        add_amount(out, metric, column->divisor == NO_METRIC ? value : roundl(value), compact);
    else
        buffer_printf(out, fabsl(value) < 0.1L && value != 0 ? "%.2Lg" : "%.2Lf", value);
}

static void add_percent(struct buffer *out, amount part, amount whole)
{
    double percent = (double)(part * 100 / fabsl(whole));
    if (fabs(percent) < 999.5)
        buffer_printf(out, "%+.*f%%", fabs(percent) < 9.95 ? 1 : 0, percent);
    else if (fabs(percent) < 999950)
        buffer_printf(out, "%+.0fx", percent / 100);
    else
        buffer_add_text(out, percent > 0 ? ">9999x" : "<-999x");
}

static void add_change(struct buffer *out, const struct field *field, const struct view *view,
                       const struct row *row)
{
    amount old = value_of(field, view, row, SIDE_OLD);
    amount delta = view_delta(view, stored(field, row, SIDE_OLD), stored(field, row, SIDE_NEW));
    if (delta == 0)
        return;
    if (field_tone(field, view, row) == TONE_NOISE)
        buffer_add_char(out, '~');
    if (old == 0 || (row->kind != ROW_HIDDEN && row_status(row) == ROW_GONE))
        buffer_add_text(out, old != 0 ? "gone" : "new");
    else
        add_percent(out, delta, old);
}

static void add_interval(struct buffer *out, const struct field *field, const struct view *view,
                         const struct row *row)
{
    amount old = value_of(field, view, row, SIDE_OLD);
    struct change change = row_change(view, row, field->of_self);
    if (!change.has_interval || old == 0 || change.low == change.high)
        return;
    add_percent(out, change.low, old);
    buffer_add_text(out, "..");
    add_percent(out, change.high, old);
}

/* In the unit of a slice's length, or the next larger one, with the decimals that tell slices
 * apart. */
static void add_start(struct buffer *out, struct interval slice)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    double size = 1;
    for (; unit + 1 < ARRAY_LEN(units) && (double)slice.duration >= size * 100; unit++)
        size *= 1000;
    buffer_printf(out, "%.*f %s",
                  !unit                                ? 0
                  : (double)slice.duration < size * 10 ? 2
                                                       : 1,
                  (double)slice.start / size, units[unit]);
}

void field_add_text(struct buffer *out, const struct field *field, const struct view *view,
                    const struct row *row, bool compact)
{
    /* Hidden rows have one sum that means something: of self in a flat view, else of total. */
    if (row->kind == ROW_HIDDEN && field->of_self != (view->method->is_list))
        return;
    if (field->of_self && field->kind != FIELD_CALLS && !row_has_self_cost(view, row))
        return;
    bool is_bound = !field->of_self && row_total_is_bound(view, row);
    amount value = value_of(field, view, row, field->side);
    switch (field->kind) {
    case FIELD_VALUE:
        buffer_add_text(out, is_bound ? "<" : "");
        add_value(out, view, value, compact);
        break;
    case FIELD_COLUMN:
        add_column(out, field, view, row, compact);
        break;
    case FIELD_SHARE:
        units_add_share(out, view_percent(view, value, field->side));
        break;
    case FIELD_DELTA:
        value = view_delta(view, stored(field, row, SIDE_OLD), stored(field, row, SIDE_NEW));
        buffer_add_text(out, value > 0 ? "+" : "");
        add_value(out, view, value, compact);
        break;
    case FIELD_CHANGE:
        if (is_bound)
            buffer_add_char(out, '?');
        else
            add_change(out, field, view, row);
        break;
    case FIELD_INTERVAL:
        add_interval(out, field, view, row);
        break;
    case FIELD_CALLS:
        value = row_calls(view, row, field->side);
        if (value != 0)
            add_amount(out, profile_metric(view->profile, metrics_calls(&view->profile->metrics)),
                       value, compact);
        break;
    case FIELD_START:
        add_start(out, slice_row_interval(view, row));
        break;
    case FIELD_BAR:
        break;
    }
}

void field_add_place(struct buffer *out, const struct field *field, const struct view *view,
                     const struct place_cost *place, bool compact)
{
    struct row row = {.kind = ROW_NO_FRAME, .cost = {place->cost[0], place->cost[1]}};
    if (field->kind == FIELD_DELTA
            ? !stored(field, &row, SIDE_OLD) && !stored(field, &row, SIDE_NEW)
            : !stored(field, &row, field->side))
        return;
    if (place->is_bound && !field->of_self && field->kind != FIELD_SHARE)
        buffer_add_char(out, field->kind == FIELD_VALUE ? '<' : '?');
    field_add_text(out, field, view, &row, compact);
}

double field_fraction(const struct field *field, const struct view *view, const struct row *row)
{
    double percent =
        (double)view_percent(view, value_of(field, view, row, field->side), field->side);
    return fmin(fabs(percent) / 100, 1);
}

enum tone field_tone(const struct field *field, const struct view *view, const struct row *row)
{
    if (field->kind != FIELD_DELTA && field->kind != FIELD_CHANGE)
        return TONE_PLAIN;
    int64_t old = stored(field, row, SIDE_OLD), new = stored(field, row, SIDE_NEW);
    amount delta = view_delta(view, old, new);
    if (delta == 0)
        return TONE_PLAIN;
    return row_change(view, row, field->of_self).is_noise ? TONE_NOISE
           : delta > 0                                    ? TONE_WORSE
                                                          : TONE_BETTER;
}
