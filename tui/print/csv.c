/* --format csv */
#include "tui/output/escape.h"
#include "tui/print/record.h"

static void add_row(void *out, const struct report_row *row)
{
    if (row->row->kind == ROW_HIDDEN)
        return;
    struct record record;
    record_fill(&record, row);
    for (size_t i = 0; i < record.count; i++) {
        const struct datum *datum = &record.data[i];
        if (datum->type == DATUM_NUMBER)
            units_add_plain(out, datum->number);
        else if (datum->type == DATUM_TEXT)
            escape_csv(out, datum->text);
        else if (datum->type == DATUM_FLAG)
            buffer_add_text(out, datum->number != 0 ? "true" : "false");
        buffer_add_char(out, i + 1 < record.count ? ',' : '\n');
    }
}

bool write_csv(const struct report *report, struct error *error)
{
    (void)error;
    struct buffer *out = &report->output->text;
    struct record record;
    record_fill(&record, &(struct report_row){report->view, &report->view->root,
                                              report->peeked ? RELATION_FUNCTION : RELATION_NONE});
    for (size_t i = 0; i < record.count; i++) {
        buffer_add(out, record.data[i].key);
        buffer_add_char(out, i + 1 < record.count ? ',' : '\n');
    }
    report_visit(report, add_row, out);
    return true;
}
