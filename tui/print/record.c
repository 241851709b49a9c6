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
