#include "tui/table/fields.h"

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
            old->drop_order = 2;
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
        if (field.kind == FIELD_CHANGE && field.drop_order == 1 && view->profile->averaging &&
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
            if (fields->items[i].drop_order > fields->items[least].drop_order)
                least = i;
        fields->count--;
        memmove(&fields->items[least], &fields->items[least + 1],
                (fields->count - least) * sizeof fields->items[0]);
    }
}
