/* --format folded: the whole filtered profile as collapsed stacks; a diff has two weights. */

#include "loaders/syntax/folded_survey.h"
#include "model/builder/graft.h"
#include "model/view/values.h"
#include "tui/export/folded_names.h"
#include "tui/print/report.h"

/* A tree of the frames as they are written, without groups, so that equal lines become one. */
static struct profile *spell_tree(const struct profile *profile, metric_id metric,
                                  struct error *error)
{
    struct builder *builder = builder_new(NULL);
    if (profile_is_diff(profile))
        builder_make_diff(builder);
    metric_id *metrics = xmalloc(profile->measures.count, sizeof *metrics);
    for (metric_id id = 0; id < profile->measures.count; id++)
        metrics[id] = id == metric
                          ? builder_metric(builder, &(struct metric_spec){.name = SPAN("weight")})
                          : NO_METRIC;

    frame_id *frames = folded_spell_frames(profile, builder->profile->symbols);
    node_id *places = xcalloc(profile->node_count, sizeof *places);
    for (node_id node = 1; node < profile->node_count; node++)
        if (node_is_call(profile, node))
            places[node] = builder_child(builder, places[profile->nodes[node].parent],
                                         frames[profile->nodes[node].frame]);
    graft_values(
        builder,
        &(struct graft){profile, frames, metrics, .both_sides = true, .skip_details = true}, places,
        places);
    free(places);
    free(frames);
    free(metrics);
    return builder_finish(builder, error);
}

static void add_line(const struct report *report, const struct profile *tree, node_id node,
                     struct span stack, struct span ending)
{
    bool has_cost = false;
    for (enum side side = 0; side < tree->side_count; side++)
        has_cost |= profile_column(tree, 0, side)->self[node] != 0;
    if (!has_cost)
        return;
    struct buffer *out = &report->output->text;
    /* A leading separator is dropped on reading, and keeps the line from being a comment. */
    if (span_starts_with(stack, SPAN("#")))
        buffer_add_char(out, ';');
    buffer_add(out, stack);
    buffer_add(out, ending);
    for (enum side side = tree->side_count; side--;) {
        buffer_add_char(out, ' ');
        units_add_plain(out,
                        view_amount(report->view, profile_column(tree, 0, side)->self[node], side));
    }
    buffer_add_char(out, '\n');
}

/* Frames that end in numbers, or look like prose, could be taken for a diff, a title or no profile.
 */
static bool reads_back(const struct profile *tree, struct span text)
{
    struct head head = {span_first(text, HEAD_BYTES), text.size < HEAD_BYTES};
    struct titles titles = folded_find_titles(head);
    array_free(&titles.lines);
    return profile_is_diff(tree) ||
           (!titles.count && folded_bid(&head) != BID_NO && !folded_has_two_weights(head));
}

struct open_frame {
    node_id end;
    size_t stack_size; /* before it was added */
};

/* Without an ending, gives up before anything is written if the lines would not read back. */
static bool write_lines(const struct report *report, const struct profile *tree, struct span ending)
{
    struct buffer stack = {0}, *out = &report->output->text;
    ARRAY(struct open_frame) open = {0};
    bool in_head = !ending.size, is_plain = true;
    add_line(report, tree, ROOT_NODE, SPAN(""), ending);
    for (node_id node = 1;
         node < tree->node_count && is_plain && (in_head || output_drain(report->output)); node++) {
        while (open.count && array_last(&open).end <= node)
            stack.size = open.items[--open.count].stack_size;
        array_push(&open, (struct open_frame){tree->ends[node], stack.size});
        if (open.count > 1)
            buffer_add_char(&stack, ';');
        buffer_add(&stack, frame_name(tree->symbols, tree->nodes[node].frame));
        add_line(report, tree, node, buffer_span(&stack), ending);
        if (in_head && (out->size >= HEAD_BYTES || node + 1 == tree->node_count)) {
            is_plain = reads_back(tree, buffer_span(out));
            in_head = false;
        }
    }
    if (!is_plain)
        out->size = 0;
    array_free(&open);
    buffer_free(&stack);
    return is_plain;
}

bool write_folded(const struct report *report, struct error *error)
{
    if (!report_require_stacks(report, "folded", error) ||
        !report_require_positive(report, "folded", error))
        return false;
    struct profile *tree = spell_tree(report->view->profile, report->view->options.metric, error);
    if (!tree)
        return false;
    /* A separator at the end of a stack is dropped on reading, and leaves no doubt. */
    if (!write_lines(report, tree, SPAN("")))
        write_lines(report, tree, SPAN(";"));
    profile_release(tree);
    return true;
}
