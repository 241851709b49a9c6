#include "tui/print/report.h"
#include "model/base/limits.h"

const char *const relation_names[] = {"", "function", "caller", "callee"};

struct visitor {
    const struct report *report;
    void (*visit)(void *context, const struct report_row *row);
    void *context;
};

static void visit_view(const struct visitor *visitor, struct view *view, enum relation relation)
{
    for (struct row *row = view_walk(view, &view->root);
         row && output_drain(visitor->report->output); row = view_walk(view, row)) {
        bool is_subject = relation != RELATION_NONE && row->depth == 0;
        if (!is_subject || relation == RELATION_CALLER)
            visitor->visit(
                visitor->context,
                &(struct report_row){view, row, is_subject ? RELATION_FUNCTION : relation});
    }
}

static struct view *open_neighbours(const struct report *report, enum view_kind kind)
{
    struct view_options options = report->view->options;
    options.kind = kind;
    options.sort = report->settings->sort;
    options.depth = MAX(report->settings->depth, 1) + 1;
    return view_new(report->view->profile, &options, &(struct error){0});
}

static void visit_peek(const struct visitor *visitor)
{
    const struct report *report = visitor->report;
    struct view_options options = report->view->options;
    options.thresholds = (struct thresholds){0};
    options.top = 0;
    struct view *functions = view_new(report->view->profile, &options, &(struct error){0});
    struct view *callers = open_neighbours(report, VIEW_CALLERS);
    struct view *callees = open_neighbours(report, VIEW_CALLEES);
    for (struct row *row = view_walk(functions, &functions->root); row;
         row = row_next_sibling(row)) {
        function_id function = frame_function_id(functions->profile->symbols, row->source.frame);
        if (!report->peeked[function])
            continue;
        view_set_subject(callers, function);
        visit_view(visitor, callers, RELATION_CALLER);
        view_set_subject(callees, function);
        visit_view(visitor, callees, RELATION_CALLEE);
    }
    view_free(callees);
    view_free(callers);
    view_free(functions);
}

void report_visit(const struct report *report,
                  void (*visit)(void *context, const struct report_row *row), void *context)
{
    struct visitor visitor = {report, visit, context};
    if (report->peeked)
        visit_peek(&visitor);
    else
        visit_view(&visitor, report->view, RELATION_NONE);
}

bool report_require_stacks(const struct report *report, const char *format, struct error *error)
{
    if (report->view->profile->origin->estimate)
        return error_set(
            error, "a call graph records no stacks, which the %s format needs; use json or csv",
            format);
    return true;
}

static bool has_self_cost(const struct profile *profile, node_id node)
{
    for (metric_id metric = 0; metric < profile->metrics.count; metric++)
        for (enum side side = 0; side < profile->side_count; side++)
            if (profile_self(profile, metric, side)[node])
                return true;
    return false;
}

bool report_require_shallow(const struct report *report, const char *format, struct error *error)
{
    const struct profile *profile = report->view->profile;
    uint32_t *depths = xcalloc(profile->stacks.count, sizeof *depths);
    uint64_t frames = 0;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        depths[node] = depths[profile->stacks.nodes[node].parent] + 1;
        frames += has_self_cost(profile, node) ? depths[node] : 0;
    }
    free(depths);
    return frames <= LIMIT_EXPORTED_FRAMES ||
           error_set(error,
                     "the %s format repeats each stack in full, which here is past the limit of "
                     "2^31 frames; use --recursion full or --format json",
                     format);
}

bool report_require_positive(const struct report *report, const char *format, struct error *error)
{
    const struct profile *profile = report->view->profile;
    const struct metric *metric = view_metric(report->view);
    for (enum side side = 0; side < profile->side_count; side++) {
        const int64_t *self = profile_self(profile, report->view->options.metric, side);
        for (node_id node = 0; node < profile->stacks.count; node++)
            if (self[node] < 0)
                return error_set(error, "'%s' has negative values, which %s cannot hold",
                                 metric->name, format);
    }
    return true;
}
