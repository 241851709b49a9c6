#include "tui/screen/panes/details.h"

#include "model/base/text.h"
#include "model/compare/run_costs.h"
#include "model/totals.h"
#include "model/view/changes.h"
#include "model/view/values.h"
#include "tui/table/labels.h"

enum { KEY_WIDTH = 15, WIDEST_KEY = 30 };

struct sheet {
    struct page *page;
    const struct view *view;
    struct buffer value;
};

/* Adds the value that has been gathered, if there is one, and empties it. */
static void add_fact(struct sheet *sheet, struct span key, enum role role)
{
    struct buffer lead = {0};
    buffer_add_char(&lead, ' ');
    text_add_safe(&lead, text_head(key, WIDEST_KEY));
    buffer_repeat(&lead, ' ', KEY_WIDTH - MIN(text_width(buffer_span(&lead)), KEY_WIDTH - 2));
    for (struct span rest = buffer_span(&sheet->value); rest.size;) {
        page_add_wrapped(sheet->page, ROLE_FAINT, buffer_span(&lead), role,
                         span_take_until(&rest, '\n'));
        size_t width = text_width(buffer_span(&lead));
        lead.size = 0;
        buffer_repeat(&lead, ' ', width);
    }
    sheet->value.size = 0;
    buffer_free(&lead);
}

static void add_notes(struct sheet *sheet, struct detail_range notes)
{
    const struct symbols *symbols = sheet->view->profile->symbols;
    for (const struct detail *note = notes.items; notes.count--; note++) {
        if (note->internal)
            continue;
        detail_describe(note, symbols, &sheet->value);
        add_fact(sheet, symbols_string(symbols, note->key), ROLE_TEXT);
    }
}

/* Only the metric in view is scaled, since each would need a factor of its own. */
static void add_amounts(struct sheet *sheet, metric_id id, int64_t old, int64_t new)
{
    const struct view *view = sheet->view;
    const struct metric *metric = profile_metric(view->profile, id);
    if (profile_is_diff(view->profile)) {
        metric_add_readable(&sheet->value, metric, metric_amount(metric, old));
        if (id == view->options.metric && view->options.scaling.factor != 1 && old) {
            buffer_add_text(&sheet->value, " (scaled ");
            metric_add_readable(&sheet->value, metric, view_amount(view, old, SIDE_OLD));
            buffer_add_text(&sheet->value, ")");
        }
        buffer_add_text(&sheet->value, " -> ");
    }
    metric_add_readable(&sheet->value, metric, metric_amount(metric, new));
    if (id == view->options.metric && !profile_is_diff(view->profile))
        buffer_printf(&sheet->value, " (%.2f%%)",
                      (double)view_percent(view, metric_amount(metric, new), SIDE_NEW));
}

static void add_costs(struct sheet *sheet, metric_id id, const struct cost *costs, bool with_self)
{
    if (!profile_metric(sheet->view->profile, id)->per_node) {
        buffer_add_text(&sheet->value, "total ");
        add_amounts(sheet, id, costs[SIDE_OLD].total, costs[SIDE_NEW].total);
        if (!with_self)
            return;
        buffer_add_text(&sheet->value, ", self ");
    }
    add_amounts(sheet, id, costs[SIDE_OLD].self, costs[SIDE_NEW].self);
}

static void add_metric(struct sheet *sheet, const struct row *row, metric_id id)
{
    const struct view *view = sheet->view;
    struct cost costs[SIDE_COUNT] = {0};
    for (enum side side = 0; side < view->profile->side_count; side++)
        costs[side] = view_measure(view, row, id, side);
    add_costs(sheet, id, costs, row_has_self_cost(view, row));
    add_fact(sheet, span_of(profile_metric(view->profile, id)->name), ROLE_TEXT);
}

static void add_everywhere(struct sheet *sheet, const struct row *row)
{
    const struct view *view = sheet->view;
    const struct profile *profile = view->profile;
    struct cost costs[SIDE_COUNT] = {0};
    for (enum side side = 0; side < profile->side_count; side++)
        costs[side] =
            totals_by_function(profile, view->options.metric, side)[row_function(view, row)];
    add_costs(sheet, view->options.metric, costs, true);
    add_fact(sheet, SPAN("everywhere"), ROLE_TEXT);
}

/* So that an outlier can be seen. A list goes by self cost, and a tree by total. */
static void add_runs(struct sheet *sheet, const struct row *row)
{
    const struct view *view = sheet->view;
    const struct profile *profile = view->profile;
    struct cost *by_run = row_costs_by_run(view, row);
    for (enum side side = SIDE_COUNT; by_run && side--;) {
        buffer_add_text(&sheet->value, view->method->is_list ? "self" : "total");
        const char *separator = " ";
        for (size_t run = 0; run < profile->recording->runs.count; run++) {
            if (profile->averaging->sides[run] != side)
                continue;
            amount value = run_amount(profile, view->options.metric, run,
                                      view->method->is_list ? by_run[run].self : by_run[run].total);
            buffer_add_text(&sheet->value, separator);
            metric_add_readable(&sheet->value, view_metric(view),
                                value * (side == SIDE_OLD ? view->options.scaling.factor : 1));
            separator = "; ";
        }
        add_fact(sheet, side == SIDE_OLD ? SPAN("old runs") : SPAN("new runs"), ROLE_TEXT);
    }
    free(by_run);
}

/* The metric in view comes first, and with it the function's cost on all its rows. */
static void add_metrics(struct sheet *sheet, const struct row *row)
{
    const struct view *view = sheet->view;
    add_metric(sheet, row, view->options.metric);
    add_runs(sheet, row);
    if (row->kind == ROW_FUNCTION && !view->method->is_list)
        add_everywhere(sheet, row);
    for (metric_id id = 0; id < view->profile->metrics.count; id++)
        if (id != view->options.metric)
            add_metric(sheet, row, id);
}

static void add_row(struct sheet *sheet, const struct row *row)
{
    const struct symbols *symbols = sheet->view->profile->symbols;
    if (row->kind == ROW_FUNCTION && sheet->view->profile->origin->containment)
        buffer_add(&sheet->value, frame_name(symbols, row->source.frame)); /* as patterns see it */
    else
        label_add_name(&sheet->value, sheet->view, row);
    page_add_wrapped(sheet->page, ROLE_TEXT, SPAN(" "), ROLE_TITLE, buffer_span(&sheet->value));
    sheet->value.size = 0;
    if (row->kind == ROW_HIDDEN)
        return;
    label_add_place(&sheet->value, symbols, row->source.frame, true);
    add_fact(sheet, SPAN("where"), ROLE_TEXT);
    const struct function *function = frame_function(symbols, row->source.frame);
    if (function->file)
        text_add_safe(&sheet->value, symbols_string(symbols, function->module));
    add_fact(sheet, SPAN("module"), ROLE_TEXT);
    add_metrics(sheet, row);
    add_notes(sheet, view_details(sheet->view, row));
}

static void add_profile(struct sheet *sheet, const struct scene *scene)
{
    const struct origin *origin = scene->selected->origin;
    buffer_printf(&sheet->value, "%s%s%s", span_of(origin->format).data,
                  origin->version ? ", version " : "", span_of(origin->version).data);
    add_fact(sheet, SPAN("format"), ROLE_TEXT);
    buffer_add(&sheet->value, span_of(origin->incomplete));
    add_fact(sheet, SPAN("incomplete"), ROLE_WARNING);
    for (size_t i = 0; i < origin->warnings.count; i++)
        buffer_printf(&sheet->value, "%s\n", origin->warnings.items[i]);
    buffer_add(&sheet->value, buffer_span(&scene->unmatched));
    add_fact(sheet, SPAN("warning"), ROLE_WARNING);
    add_notes(sheet, details_of(&scene->selected->details, ROOT_NODE));
}

struct page *details_page(const struct scene *scene)
{
    const struct tree *tree = scene->trees[scene->focus];
    struct sheet sheet = {page_new(ACTION_DETAILS, "Details"), tree->view};
    if (tree_selected(tree))
        add_row(&sheet, tree_selected(tree));
    page_add(sheet.page, ROLE_TEXT, SPAN(" "), ROLE_TITLE, SPAN("Profile"));
    add_profile(&sheet, scene);
    buffer_free(&sheet.value);
    return sheet.page;
}
