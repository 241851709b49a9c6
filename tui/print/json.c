/* --format json */
#include "model/view/values.h"
#include "tui/output/escape.h"
#include "tui/print/record.h"

struct json_writer {
    struct buffer *out;
    bool has_rows;
    amount hidden_rows;
    struct amounts hidden[SIDE_COUNT];
};

static void add_key(struct buffer *out, struct span key)
{
    buffer_add(out, SPAN(", \""));
    buffer_add(out, key);
    buffer_add(out, SPAN("\": "));
}

static void add_number(struct buffer *out, struct span key, amount value)
{
    add_key(out, key);
    units_add_plain(out, value);
}

static void add_text(struct buffer *out, struct span key, const char *text)
{
    add_key(out, key);
    escape_json(out, span_of(text));
}

static void add_flag(struct buffer *out, struct span key, bool flag)
{
    add_key(out, key);
    buffer_add_text(out, flag ? "true" : "false");
}

static void add_detail_value(struct buffer *out, const struct symbols *symbols,
                             const struct detail *detail)
{
    if (detail->text != NO_STRING)
        escape_json(out, symbols_string(symbols, detail->text));
    else
        units_add_plain(out, detail_amount(detail));
}

/* The members of a set become one list, at the place of the first. */
static void add_details(struct buffer *out, const struct symbols *symbols,
                        struct detail_range details)
{
    struct key_table keys = {0};
    for (size_t i = 0; i < details.count; i++) {
        const struct detail *detail = &details.items[i];
        size_t known = keys.keys.count;
        if (detail->internal || key_table_intern(&keys, detail->key) < known)
            continue;
        buffer_add_text(out, known ? ", " : ", \"details\": {");
        escape_json(out, symbols_string(symbols, detail->key));
        buffer_add_text(out, detail->rule == DETAIL_SET ? ": [" : ": ");
        add_detail_value(out, symbols, detail);
        for (size_t j = i + 1; j < details.count && detail->rule == DETAIL_SET; j++) {
            if (details.items[j].key == detail->key) {
                buffer_add_text(out, ", ");
                add_detail_value(out, symbols, &details.items[j]);
            }
        }
        buffer_add_text(out, detail->rule == DETAIL_SET ? "]" : "");
    }
    buffer_add_text(out, keys.keys.count ? "}" : "");
    key_table_free(&keys);
}

static void add_datum(struct buffer *out, const struct datum *datum)
{
    switch (datum->type) {
    case DATUM_NULL:
        buffer_add(out, SPAN("null"));
        break;
    case DATUM_NUMBER:
        units_add_plain(out, datum->number);
        break;
    case DATUM_TEXT:
        escape_json(out, datum->text);
        break;
    case DATUM_FLAG:
        buffer_add_text(out, datum->number != 0 ? "true" : "false");
        break;
    }
}

static void count_hidden(struct json_writer *json, const struct report_row *row)
{
    json->hidden_rows += row->row->source.index;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct amounts amounts = row_amounts(row->view, row->row, side);
        json->hidden[side].self += amounts.self;
        json->hidden[side].total += amounts.total;
    }
}

static void add_column_key(struct buffer *out, const struct datum *datum)
{
    struct buffer key = {0};
    datum_add_key(&key, datum);
    buffer_add(out, SPAN(", "));
    escape_json(out, buffer_span(&key));
    buffer_add(out, SPAN(": "));
    buffer_free(&key);
}

void json_open_row(struct buffer *out, const struct record *record, bool is_first)
{
    buffer_add_text(out, is_first ? "\n  {\"" : ",\n  {\"");
    buffer_add(out, record->data[0].key);
    buffer_add(out, SPAN("\": "));
    for (size_t i = 0; i < record->count; i++) {
        const struct datum *datum = &record->data[i];
        if (datum->is_usual)
            continue;
        if (datum->column)
            add_column_key(out, datum);
        else if (i)
            add_key(out, datum->key);
        add_datum(out, datum);
    }
}

static void add_row(void *context, const struct report_row *row)
{
    struct json_writer *json = context;
    if (row->row->kind == ROW_HIDDEN) {
        count_hidden(json, row);
        return;
    }
    struct record record;
    record_fill(&record, row);
    json_open_row(json->out, &record, !json->has_rows);
    json->has_rows = true;
    if (row->row->kind == ROW_FUNCTION &&
        frame_is_inlined(row->view->profile->symbols, row->row->source.frame))
        add_flag(json->out, SPAN("inlined"), true);
    if (row->view->profile->details.list.count)
        add_details(json->out, row->view->profile->symbols, view_details(row->view, row->row));
    buffer_add_char(json->out, '}');
}

void json_add_summary(struct buffer *out, const struct view *view, const char *view_name)
{
    const struct profile *profile = view->profile;
    buffer_printf(out, "{\"view\": \"%s\"", view_name);
    add_text(out, SPAN("metric"), view_metric(view)->name);
    add_text(out, SPAN("unit"), metric_unit_name(view_metric(view)));
    add_number(out, SPAN("total"), view_total(view, SIDE_NEW));
    if (profile_is_diff(profile)) {
        add_number(out, SPAN("old_total"), view_total(view, SIDE_OLD));
        buffer_printf(out, ", \"scale\": %.15Lg", view->options.scaling.factor);
        add_number(out, SPAN("old_runs"),
                   profile->averaging ? profile->averaging->counts[SIDE_OLD] : 1);
        add_number(out, SPAN("runs"),
                   profile->averaging ? profile->averaging->counts[SIDE_NEW] : 1);
    }
    add_flag(out, SPAN("complete"), !profile->origin->incomplete);
    add_flag(out, SPAN("estimate"), view_is_estimate(view));
    add_text(out, SPAN("format"), profile->origin->format);
    if (profile->origin->containment)
        add_flag(out, SPAN("containment"), true);
    add_details(out, profile->symbols, details_of(&profile->details, ROOT_NODE));
}

bool write_json(const struct report *report, struct error *error)
{
    (void)error;
    struct buffer *out = &report->output->text;
    struct json_writer json = {.out = out};
    json_add_summary(out, report->view,
                     report->peeked ? "peek" : view_names[report->view->options.kind]);
    buffer_add_text(out, ",\n \"rows\": [");
    report_visit(report, add_row, &json);
    buffer_add_text(out, "],\n \"hidden\": {\"rows\": ");
    units_add_plain(out, json.hidden_rows);
    add_number(out, SPAN("self"), json.hidden[SIDE_NEW].self);
    add_number(out, SPAN("total"), json.hidden[SIDE_NEW].total);
    if (profile_is_diff(report->view->profile)) {
        add_number(out, SPAN("old_self"), json.hidden[SIDE_OLD].self);
        add_number(out, SPAN("old_total"), json.hidden[SIDE_OLD].total);
    }
    buffer_add_text(out, "}}\n");
    return true;
}
