/* --format csv */
#include "tui/output/escape.h"
#include "tui/print/record.h"

void csv_add_keys(struct buffer *out, const struct record *record)
{
    struct buffer key = {0};
    for (size_t i = 0; i < record->count; i++, key.size = 0) {
        datum_add_key(&key, &record->data[i]);
        escape_csv(out, buffer_span(&key));
        buffer_add_char(out, i + 1 < record->count ? ',' : '\n');
    }
    buffer_free(&key);
}

void csv_add_row(struct buffer *out, const struct record *record)
{
    for (size_t i = 0; i < record->count; i++) {
        const struct datum *datum = &record->data[i];
        if (datum->type == DATUM_NUMBER)
            units_add_plain(out, datum->number);
        else if (datum->type == DATUM_TEXT)
            escape_csv(out, datum->text);
        else if (datum->type == DATUM_FLAG)
            buffer_add_text(out, datum->number != 0 ? "true" : "false");
        buffer_add_char(out, i + 1 < record->count ? ',' : '\n');
    }
}

static void add_row(void *out, const struct report_row *row)
{
    if (row->row->kind == ROW_HIDDEN)
        return;
    struct record record;
    record_fill(&record, row);
    csv_add_row(out, &record);
}

bool write_csv(const struct report *report, struct error *error)
{
    (void)error;
    struct buffer *out = &report->output->text;
    struct record record;
    record_fill(&record, &(struct report_row){report->view, &report->view->root,
                                              report->peeked ? RELATION_FUNCTION : RELATION_NONE});
    csv_add_keys(out, &record);
    report_visit(report, add_row, out);
    return true;
}
