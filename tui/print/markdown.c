/* --format markdown: a table for a pull request or the summary of a CI job. */
#include "tui/output/escape.h"
#include "tui/print/report.h"
#include "tui/table/fields.h"
#include "tui/table/heading.h"
#include "tui/table/labels.h"

enum { MOST_DROP_ORDER = 3, MOST_INDENTED_LEVELS = 20 };

struct table {
    struct buffer *out, cell;
    struct fields fields;
};

/* A metric's own unit comes from the profile too. */
static void add_number(struct table *table, const struct field *field, const struct report_row *row)
{
    table->cell.size = 0;
    field_add_text(&table->cell, field, row->view, row->row, false);
    struct span text = buffer_span(&table->cell);
    if (view_metric(row->view)->label[0]) {
        escape_markdown(table->out, text);
        return;
    }
    buffer_add_text(table->out, text.size && span_find(SPAN("~<>"), text.data[0]) ? "\\" : "");
    buffer_add(table->out, text);
}

static void add_row(void *context, const struct report_row *row)
{
    struct table *table = context;
    buffer_add_text(table->out, "| ");
    for (uint32_t level = 0; level < MIN(row->row->depth, MOST_INDENTED_LEVELS); level++)
        buffer_add_text(table->out, "&ensp;");
    buffer_add_text(table->out, row->relation == RELATION_CALLER   ? "from "
                                : row->relation == RELATION_CALLEE ? "to "
                                                                   : "");
    table->cell.size = 0;
    label_add_name(&table->cell, row->view, row->row);
    (row->row->kind == ROW_HIDDEN ? buffer_add : escape_markdown)(table->out,
                                                                  buffer_span(&table->cell));
    table->cell.size = 0;
    label_add_place(&table->cell, row->view->profile->symbols, row->row->source.frame, false);
    buffer_add_text(table->out, table->cell.size ? " in " : "");
    escape_markdown(table->out, buffer_span(&table->cell));
    for (size_t i = 0; i < table->fields.count; i++) {
        buffer_add_text(table->out, " | ");
        add_number(table, &table->fields.items[i], row);
    }
    buffer_add_text(table->out, " |\n");
}

bool write_markdown(const struct report *report, struct error *error)
{
    (void)error;
    struct table table = {&report->output->text};
    struct fields all = fields_for(report->view, false);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].drop_order <= MOST_DROP_ORDER)
            table.fields.items[table.fields.count++] = all.items[i];

    struct heading heading = heading_new(report->settings, report->view);
    for (size_t i = 0; i < heading.items.count; i++) {
        buffer_add_text(table.out, i ? " " : "");
        escape_markdown(table.out, span_of(heading.items.items[i].text));
    }
    heading_free(&heading);
    buffer_printf(table.out, "\n\n| %s", label_title(report->view));
    for (size_t i = 0; i < table.fields.count; i++)
        buffer_printf(table.out, " | %s", table.fields.items[i].title);
    buffer_add_text(table.out, " |\n|---");
    for (size_t i = 0; i < table.fields.count; i++)
        buffer_add_text(table.out, "|--:");
    buffer_add_text(table.out, "|\n");
    report_visit(report, add_row, &table);
    buffer_free(&table.cell);
    return true;
}
