#include "tui/print/record.h"

#include "model/view/changes.h"
#include "model/view/labels.h"
#include "model/view/timeline.h"
#include "model/view/values.h"

static void put(struct record *record, struct span key, enum datum_type type, amount number,
                bool is_usual)
{
    record->data[record->count++] =
        (struct datum){.key = key, .type = type, .number = number, .is_usual = is_usual};
}

static void put_number(struct record *record, struct span key, amount number)
{
    put(record, key, DATUM_NUMBER, number, false);
}

static void put_text(struct record *record, struct span key, struct span text)
{
    record->data[record->count++] =
        (struct datum){.key = key, .type = text.size ? DATUM_TEXT : DATUM_NULL, .text = text};
}

static void put_changes(struct record *record, const struct view *view, const struct row *row)
{
    static const char *const statuses[] = {
        [ROW_IN_BOTH] = "both", [ROW_NEW] = "new", [ROW_GONE] = "gone"};
    struct amounts scaled = row_amounts(view, row, SIDE_OLD);
    struct cost old = row->cost[SIDE_OLD], new = row->cost[SIDE_NEW];
    put_number(record, SPAN("old_self"), scaled.self);
    put_number(record, SPAN("old_total"), scaled.total);
    put_text(record, SPAN("status"), span_of(statuses[row_status(row)]));
    put_number(record, SPAN("delta_self"), view_delta(view, old.self, new.self));
    put_number(record, SPAN("delta_total"), view_delta(view, old.total, new.total));
    struct change self = row_change(view, row, true), total = row_change(view, row, false);
    if (self.is_judged) {
        put(record, SPAN("self_within_error"), DATUM_FLAG, self.is_noise, false);
        put(record, SPAN("total_within_error"), DATUM_FLAG, total.is_noise, false);
    }
    if (self.has_interval) {
        put_number(record, SPAN("delta_self_low"), self.low);
        put_number(record, SPAN("delta_self_high"), self.high);
        put_number(record, SPAN("delta_total_low"), total.low);
        put_number(record, SPAN("delta_total_high"), total.high);
    }
}

static void put_name(struct record *record, struct span key, struct span name)
{
    record->data[record->count++] = (struct datum){.key = key, .type = DATUM_TEXT, .text = name};
}

static void put_costs(struct record *record, const struct view *view, const struct row *row)
{
    struct amounts amounts = row_amounts(view, row, SIDE_NEW);
    if (row->kind != ROW_LABEL)
        put_number(record, SPAN("self"), amounts.self);
    put_number(record, SPAN("total"), amounts.total);
    if (profile_is_diff(view->profile))
        put_changes(record, view, row);
}

static void put_columns(struct record *record, const struct view *view, const struct row *row)
{
    static const char *const keys[SIDE_COUNT][2] = {
        [SIDE_NEW] = {"self", "total"}, [SIDE_OLD] = {"old_self", "old_total"}};
    for (size_t i = 0; i < view->options.column_count; i++) {
        const struct column *column = &view->options.columns[i];
        for (enum side side = 0; side < view->profile->side_count; side++) {
            for (size_t part = 0; part < ARRAY_LEN(keys[side]); part++) {
                amount value = row_column(view, row, column, side, part == 0);
                put(record, span_of(keys[side][part]), isnan(value) ? DATUM_NULL : DATUM_NUMBER,
                    value, false);
                record->data[record->count - 1].column = column->name;
            }
        }
    }
}

static void fill_label(struct record *record, const struct view *view, const struct row *row)
{
    put_name(record, SPAN("label"), row->kind == ROW_LABEL ? label_row_key(view, row) : SPAN(""));
    put_name(record, SPAN("value"), frame_name(view->profile->symbols, row->source.frame));
    put_costs(record, view, &(struct row){.kind = ROW_LABEL, .cost = {row->cost[0], row->cost[1]}});
}

static void fill_slice(struct record *record, const struct view *view, const struct row *row)
{
    struct interval slice = slice_row_interval(view, row);
    put_number(record, SPAN("start"), (amount)slice.start);
    put_number(record, SPAN("end"), (amount)(slice.start + slice.duration));
    put_text(record, SPAN("function"),
             row->source.frame ? frame_name(view->profile->symbols, row->source.frame) : SPAN(""));
    put_costs(record, view, row);
}

static void fill_function(struct record *record, const struct report_row *report_row)
{
    const struct view *view = report_row->view;
    const struct row *row = report_row->row;
    const struct symbols *symbols = view->profile->symbols;
    const struct function *function = frame_function(symbols, row->source.frame);
    const struct site *site = &symbols->sites.items[row->source.frame];
    uint32_t line = frame_line(symbols, row->source.frame);

    put_number(record, SPAN("depth"), row->depth);
    put_name(record, SPAN("function"), frame_name(symbols, row->source.frame));
    put_text(record, SPAN("file"), symbols_string(symbols, frame_file(symbols, row->source.frame)));
    put_text(record, SPAN("module"), symbols_string(symbols, function->module));
    put(record, SPAN("line"), line ? DATUM_NUMBER : DATUM_NULL, line, false);
    put_costs(record, view, row);
    if (metrics_calls(&view->profile->metrics) != NO_METRIC)
        put_number(record, SPAN("calls"), row_calls(view, row, SIDE_NEW));
    if (report_row->relation != RELATION_NONE)
        put_text(record, SPAN("relation"), span_of(relation_names[report_row->relation]));
    if (view->profile->graph)
        put(record, SPAN("total_is_bound"), DATUM_FLAG, row_total_is_bound(view, row),
            !row_total_is_bound(view, row));
    put(record, SPAN("offset"), site->has_offset ? DATUM_NUMBER : DATUM_NULL, (amount)site->offset,
        !site->has_offset);
    put(record, SPAN("group"), DATUM_FLAG, row->kind == ROW_GROUP, row->kind != ROW_GROUP);
    put_columns(record, view, row);
}

void record_fill(struct record *record, const struct report_row *row)
{
    record->count = 0;
    if (row->view->method->row_kind == ROW_LABEL)
        fill_label(record, row->view, row->row);
    else if (row->view->method->row_kind == ROW_SLICE)
        fill_slice(record, row->view, row->row);
    else
        fill_function(record, row);
}

void record_fill_code(struct record *record, const struct view *view, function_id function,
                      const struct code_row *row, bool has_addresses)
{
    const struct place_cost *place = &row->place;
    record->count = 0;
    put_name(record, SPAN("function"), function_name(view->profile->symbols, function));
    if (has_addresses)
        put(record, SPAN("address"), row->kind == CODE_INSTRUCTION ? DATUM_NUMBER : DATUM_NULL,
            (amount)place->address, false);
    put_text(record, SPAN("file"), row->file);
    put(record, SPAN("line"), place->line ? DATUM_NUMBER : DATUM_NULL, place->line, false);
    put_number(record, SPAN("self"), view_amount(view, place->cost[SIDE_NEW].self, SIDE_NEW));
    put_number(record, SPAN("total"), view_amount(view, place->cost[SIDE_NEW].total, SIDE_NEW));
    if (profile_is_diff(view->profile)) {
        put_number(record, SPAN("old_self"),
                   view_amount(view, place->cost[SIDE_OLD].self, SIDE_OLD));
        put_number(record, SPAN("old_total"),
                   view_amount(view, place->cost[SIDE_OLD].total, SIDE_OLD));
    }
    if (view->profile->graph)
        put(record, SPAN("total_is_bound"), DATUM_FLAG, place->is_bound, !place->is_bound);
    put_name(record, SPAN("text"), row->text);
}

void datum_add_key(struct buffer *out, const struct datum *datum)
{
    if (datum->column)
        buffer_printf(out, "%s:", datum->column);
    buffer_add(out, datum->key);
}
