/* --format folded: the whole filtered profile as collapsed stacks; a diff has two weights. */

#include "loaders/syntax/folded_survey.h"
#include "model/builder/stack_builder.h"
#include "model/view/values.h"
#include "tui/export/folded_names.h"
#include "tui/print/report.h"
#include "tui/session.h"

/* A tree of the frames as they are written, so that equal lines become one. */
struct spelled_tree {
    struct symbols *symbols;
    struct stacks stacks;
    int64_t *self[SIDE_COUNT];
    unsigned side_count;
};

/* Threads are left out, but groups that the user asked for become the outermost frames. */
static struct spelled_tree spell_tree(const struct report *report)
{
    const struct profile *profile = report->view->profile;
    struct spelled_tree tree = {symbols_new(), .side_count = profile->side_count};
    struct stack_builder builder = stack_builder_start(&tree.stacks);
    frame_id *frames = folded_spell_frames(
        profile, session_groups_by_keys(report->settings, profile->recording), tree.symbols);
    node_id *places = xcalloc(profile->stacks.count, sizeof *places);
    for (node_id node = 1; node < profile->stacks.count; node++) {
        struct node own = profile->stacks.nodes[node];
        if (frames[own.frame])
            places[node] = stack_child(&builder, places[own.parent], frames[own.frame]);
    }
    node_id *moves = stack_builder_finish(&builder);
    nodes_renumber(places, profile->stacks.count, moves);
    for (enum side side = 0; side < tree.side_count; side++) {
        const int64_t *self = profile_self(profile, report->view->options.metric, side);
        tree.self[side] = xcalloc(tree.stacks.count, sizeof(int64_t));
        for (node_id node = 0; node < profile->stacks.count; node++)
            tree.self[side][places[node]] += self[node];
    }
    free(moves);
    free(places);
    free(frames);
    return tree;
}

static void add_line(const struct report *report, const struct spelled_tree *tree, node_id node,
                     struct span stack, struct span ending)
{
    bool has_cost = false;
    for (enum side side = 0; side < tree->side_count; side++)
        has_cost |= tree->self[side][node] != 0;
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
        units_add_plain(out, view_amount(report->view, tree->self[side][node], side));
    }
    buffer_add_char(out, '\n');
}

/* Frames that end in numbers, or look like prose, could be taken for a diff, a title or no profile.
 */
static bool reads_back(const struct spelled_tree *tree, struct span text)
{
    struct head head = {span_first(text, HEAD_BYTES), text.size < HEAD_BYTES};
    struct titles titles = folded_find_titles(head);
    array_free(&titles.lines);
    return tree->side_count == SIDE_COUNT ||
           (!titles.count && folded_bid(&head) != BID_NO && !folded_has_two_weights(head));
}

struct open_frame {
    node_id end;
    size_t stack_size; /* before it was added */
};

/* Without an ending, gives up before anything is written if the lines would not read back. */
static bool write_lines(const struct report *report, const struct spelled_tree *tree,
                        struct span ending)
{
    struct buffer stack = {0}, *out = &report->output->text;
    ARRAY(struct open_frame) open = {0};
    bool in_head = !ending.size, is_plain = true;
    add_line(report, tree, ROOT_NODE, SPAN(""), ending);
    for (node_id node = 1;
         node < tree->stacks.count && is_plain && (in_head || output_drain(report->output));
         node++) {
        while (open.count && array_last(&open).end <= node)
            stack.size = open.items[--open.count].stack_size;
        array_push(&open, (struct open_frame){tree->stacks.ends[node], stack.size});
        if (open.count > 1)
            buffer_add_char(&stack, ';');
        buffer_add(&stack, frame_name(tree->symbols, tree->stacks.nodes[node].frame));
        add_line(report, tree, node, buffer_span(&stack), ending);
        if (in_head && (out->size >= HEAD_BYTES || node + 1 == tree->stacks.count)) {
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
        !report_require_shallow(report, "folded", error) ||
        !report_require_positive(report, "folded", error))
        return false;
    struct spelled_tree tree = spell_tree(report);
    /* A separator at the end of a stack is dropped on reading, and leaves no doubt. */
    if (!write_lines(report, &tree, SPAN("")))
        write_lines(report, &tree, SPAN(";"));
    free(tree.self[SIDE_NEW]);
    free(tree.self[SIDE_OLD]);
    stacks_release(&tree.stacks);
    symbols_free(tree.symbols);
    return true;
}
