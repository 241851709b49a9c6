#include "tui/table/fields.h"

#include <math.h>

#include "model/base/text.h"
#include "model/view/changes.h"
#include "model/view/timeline.h"
#include "model/view/values.h"

// clang-format off
static const struct field tree_fields[] = {
    {"Total",     FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 1},
    {"%",         FIELD_SHARE,  false, SIDE_NEW, SORT_TOTAL, 5, 0},
    {"",          FIELD_BAR,    false, SIDE_NEW, SORT_TOTAL, 7, 3},
    {"Self",      FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 2},
    {"Calls",     FIELD_CALLS,  true,  SIDE_NEW, SORT_CALLS, 7, 4},
};

static const struct field flat_fields[] = {
    {"Self",      FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 1},
    {"%",         FIELD_SHARE,  true,  SIDE_NEW, SORT_SELF,  5, 0},
    {"",          FIELD_BAR,    true,  SIDE_NEW, SORT_SELF,  7, 4},
    {"Total",     FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 2},
    {"%",         FIELD_SHARE,  false, SIDE_NEW, SORT_TOTAL, 5, 5},
    {"Calls",     FIELD_CALLS,  true,  SIDE_NEW, SORT_CALLS, 7, 3},
};

static const struct field tree_diff_fields[] = {
    {"Old",       FIELD_VALUE,  false, SIDE_OLD, SORT_TOTAL, 8, 3},
    {"New",       FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 2},
    {"Delta",     FIELD_DELTA,  false, SIDE_NEW, SORT_DELTA, 9, 0},
    {"Change",    FIELD_CHANGE, false, SIDE_NEW, SORT_DELTA, 7, 1},
    {"Old self",  FIELD_VALUE,  true,  SIDE_OLD, SORT_SELF,  8, 7},
    {"New self",  FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 6},
    {"Self +/-",  FIELD_DELTA,  true,  SIDE_NEW, SORT_SELF,  9, 4},
    {"Change",    FIELD_CHANGE, true,  SIDE_NEW, SORT_SELF,  7, 5},
};

static const struct field flat_diff_fields[] = {
    {"Old self",  FIELD_VALUE,  true,  SIDE_OLD, SORT_SELF,  8, 3},
    {"New self",  FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 2},
    {"Delta",     FIELD_DELTA,  true,  SIDE_NEW, SORT_DELTA, 9, 0},
    {"Change",    FIELD_CHANGE, true,  SIDE_NEW, SORT_DELTA, 7, 1},
    {"Old total", FIELD_VALUE,  false, SIDE_OLD, SORT_TOTAL, 9, 7},
    {"New total", FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 9, 6},
    {"Total +/-", FIELD_DELTA,  false, SIDE_NEW, SORT_TOTAL, 9, 4},
    {"Change",    FIELD_CHANGE, false, SIDE_NEW, SORT_TOTAL, 7, 5},
};
static const struct field label_fields[] = {
    {"Total",     FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 1},
    {"%",         FIELD_SHARE,  false, SIDE_NEW, SORT_TOTAL, 5, 0},
    {"",          FIELD_BAR,    false, SIDE_NEW, SORT_TOTAL, 7, 2},
};

static const struct field label_diff_fields[] = {
    {"Old",       FIELD_VALUE,  false, SIDE_OLD, SORT_TOTAL, 8, 3},
    {"New",       FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 2},
    {"Delta",     FIELD_DELTA,  false, SIDE_NEW, SORT_DELTA, 9, 0},
    {"Change",    FIELD_CHANGE, false, SIDE_NEW, SORT_DELTA, 7, 1},
};

static const struct field code_fields[] = {
    {"Total",     FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 1},
    {"%",         FIELD_SHARE,  false, SIDE_NEW, SORT_TOTAL, 5, 0},
    {"Self",      FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 2},
};

static const struct field code_diff_fields[] = {
    {"Old",       FIELD_VALUE,  false, SIDE_OLD, SORT_TOTAL, 8, 0},
    {"New",       FIELD_VALUE,  false, SIDE_NEW, SORT_TOTAL, 8, 0},
    {"Delta",     FIELD_DELTA,  false, SIDE_NEW, SORT_DELTA, 9, 1},
    {"Old self",  FIELD_VALUE,  true,  SIDE_OLD, SORT_SELF,  8, 3},
    {"New self",  FIELD_VALUE,  true,  SIDE_NEW, SORT_SELF,  8, 2},
};

static const struct field interval_field = {"95% interval", FIELD_INTERVAL, false, SIDE_NEW, SORT_DELTA, 14, 2};
static const struct field start_field = {"From", FIELD_START, false, SIDE_NEW, SORT_INPUT, 9, 0};
// clang-format on

enum { COLUMN_WIDTH = 8 };

/* They were asked for, so the view's own less needed fields give way to them. */
static void add_columns(struct fields *fields, const struct view *view)
{
    for (size_t i = 0; i < view->options.column_count; i++) {
        const struct column *column = &view->options.columns[i];
        struct field field = {column->name,
                              FIELD_COLUMN,
                              view->method->is_list,
                              SIDE_NEW,
                              SORT_KEY_COUNT,
                              (unsigned)MAX(strlen(column->name), COLUMN_WIDTH),
                              1,
                              column};
        if (profile_is_diff(view->profile)) {
            struct field *old = &fields->items[fields->count++];
            *old = field;
            old->title = "Old";
            old->side = SIDE_OLD;
            old->width = COLUMN_WIDTH;
            old->need = 2;
        }
        fields->items[fields->count++] = field;
    }
}

static struct fields choose(const struct view *view, bool with_bar, const struct field *all,
                            size_t count)
{
    const struct metric *metric = view_metric(view);
    bool with_calls = !metric->per_node && !view->method->splits_samples &&
                      metrics_calls(&view->profile->metrics) != NO_METRIC;
    struct fields fields = {0};
    if (view->method->row_kind == ROW_SLICE)
        fields.items[fields.count++] = start_field;
    for (size_t i = 0; i < count; i++) {
        struct field field = all[i];
        if ((field.kind == FIELD_BAR && !with_bar) || (field.kind == FIELD_CALLS && !with_calls))
            continue;
        if ((field.kind == FIELD_VALUE || field.kind == FIELD_DELTA) && metric->label[0])
            field.width += (unsigned)MIN(strlen(metric->label), 12);
        fields.items[fields.count++] = field;
        if (field.kind == FIELD_CHANGE && field.need == 1 && view->profile->averaging &&
            view->method->measure_runs) {
            fields.items[fields.count] = interval_field;
            fields.items[fields.count++].of_self = field.of_self;
        }
    }
    add_columns(&fields, view);
    return fields;
}

struct fields fields_for_code(const struct view *view)
{
    bool is_diff = profile_is_diff(view->profile);
    struct fields fields = {.count =
                                is_diff ? ARRAY_LEN(code_diff_fields) : ARRAY_LEN(code_fields)};
    memcpy(fields.items, is_diff ? code_diff_fields : code_fields,
           fields.count * sizeof *fields.items);
    return fields;
}

struct fields fields_for(const struct view *view, bool with_bar)
{
    bool is_flat = view->method->is_list && !view->method->splits_samples;
    if (view->method->splits_samples && profile_is_diff(view->profile))
        return choose(view, with_bar, label_diff_fields, ARRAY_LEN(label_diff_fields));
    if (view->method->row_kind == ROW_LABEL)
        return choose(view, with_bar, label_fields, ARRAY_LEN(label_fields));
    if (profile_is_diff(view->profile))
        return choose(view, with_bar, is_flat ? flat_diff_fields : tree_diff_fields,
                      ARRAY_LEN(tree_diff_fields));
    return is_flat ? choose(view, with_bar, flat_fields, ARRAY_LEN(flat_fields))
                   : choose(view, with_bar, tree_fields, ARRAY_LEN(tree_fields));
}

size_t fields_width(const struct fields *fields, size_t gap)
{
    size_t width = 0;
    for (size_t i = 0; i < fields->count; i++)
        width += fields->items[i].width + gap;
    return width;
}

void fields_fit(struct fields *fields, size_t width, size_t gap)
{
    while (fields_width(fields, gap) > width) {
        size_t least = 0;
        for (size_t i = 1; i < fields->count; i++)
            if (fields->items[i].need > fields->items[least].need)
                least = i;
        fields->count--;
        memmove(&fields->items[least], &fields->items[least + 1],
                (fields->count - least) * sizeof fields->items[0]);
    }
}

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

/* Bytes or time for each of something keep their unit. Any other ratio is a plain number. */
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
