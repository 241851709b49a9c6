/* --format folded: the whole filtered profile as collapsed stacks; a diff has two weights. */
#include <inttypes.h>

#include "loaders/folded/survey.h"
#include "model/base/text.h"
#include "model/builder/graft.h"
#include "model/view/values.h"
#include "tui/print/report.h"

static void add_piece(struct buffer *out, struct span text)
{
    size_t start = out->size;
    text_add_safe(out, text);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == ';')
            out->data[i] = ':';
}

static void add_frame(struct buffer *out, const struct symbols *symbols, frame_id frame)
{
    const struct function *function = frame_function(symbols, frame);
    const struct site *site = &symbols->sites.items[frame];
    add_piece(out, symbols_string(symbols, function->name));
    if (site->spelling) {
        add_piece(out, symbols_string(symbols, site->spelling));
    } else if (site->line && function->file) {
        buffer_add_text(out, " (");
        add_piece(out, symbols_string(symbols, function->file));
        buffer_printf(out, ":%" PRIu32 ")", site->line);
    } else if (site->has_offset) {
        buffer_printf(out, "+0x%" PRIx64, site->offset);
    }
}

/* A tree of the frames as they are written, without groups, so that equal lines become one. */
static struct profile *spell_tree(const struct profile *profile, metric_id metric,
                                  struct error *error)
{
    struct builder *builder = builder_new();
    if (profile_is_diff(profile))
        builder_make_diff(builder);
    metric_id *metrics = xmalloc(profile->measures.count, sizeof *metrics);
    for (metric_id id = 0; id < profile->measures.count; id++)
        metrics[id] = id == metric
                          ? builder_metric(builder, &(struct metric_spec){.name = SPAN("weight")})
                          : NO_METRIC;

    frame_id *frames = xcalloc(symbols_frame_count(profile->symbols), sizeof *frames);
    node_id *places = xcalloc(profile->node_count, sizeof *places);
    struct buffer text = {0};
    for (node_id node = 1; node < profile->node_count; node++) {
        frame_id frame = profile->nodes[node].frame;
        if (!node_is_call(profile, node))
            continue;
        if (!frames[frame]) {
            text.size = 0;
            add_frame(&text, profile->symbols, frame);
            frames[frame] =
                builder_function(builder, &(struct function_spec){.name = buffer_span(&text)});
        }
        places[node] = builder_child(builder, places[profile->nodes[node].parent], frames[frame]);
    }
    graft_values(
        builder,
        &(struct graft){profile, frames, metrics, .both_sides = true, .skip_details = true}, places,
        places);
    buffer_free(&text);
    free(places);
    free(frames);
    free(metrics);
    return builder_finish(builder, error);
}

static void add_line(const struct report *report, const struct profile *tree, node_id node,
                     struct span stack)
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
    for (enum side side = tree->side_count; side--;) {
        buffer_add_char(out, ' ');
        units_add_plain(out,
                        view_amount(report->view, profile_column(tree, 0, side)->self[node], side));
    }
    buffer_add_char(out, '\n');
}

/* Where every last frame ends in a number, the file would be read back as a diff. One separator
 * before the first weight settles that. */
static void settle_head(const struct profile *tree, struct buffer *out)
{
    struct span text = buffer_span(out);
    if (profile_is_diff(tree) ||
        !folded_has_two_weights((struct head){span_first(text, HEAD_BYTES)}))
        return;
    size_t at = (size_t)(span_find_last(span_take_until(&text, '\n'), ' ') - out->data);
    buffer_add_char(out, ';');
    memmove(out->data + at + 1, out->data + at, out->size - at - 1);
    out->data[at] = ';';
}

struct open_frame {
    node_id end;
    size_t stack_size; /* before it was added */
};

bool write_folded(const struct report *report, struct error *error)
{
    if (!report_require_stacks(report, "folded", error) ||
        !report_require_positive(report, "folded", error))
        return false;
    struct profile *tree = spell_tree(report->view->profile, report->view->options.metric, error);
    if (!tree)
        return false;
    struct buffer stack = {0};
    ARRAY(struct open_frame) open = {0};
    struct buffer *out = &report->output->text;
    bool in_head = true;
    add_line(report, tree, ROOT_NODE, SPAN(""));
    for (node_id node = 1; node < tree->node_count && (in_head || output_drain(report->output));
         node++) {
        while (open.count && array_last(&open).end <= node)
            stack.size = open.items[--open.count].stack_size;
        array_push(&open, (struct open_frame){tree->ends[node], stack.size});
        if (open.count > 1)
            buffer_add_char(&stack, ';');
        buffer_add(&stack, frame_name(tree->symbols, tree->nodes[node].frame));
        add_line(report, tree, node, buffer_span(&stack));
        if (in_head && (out->size >= HEAD_BYTES || node + 1 == tree->node_count)) {
            settle_head(tree, out);
            in_head = false;
        }
    }
    array_free(&open);
    buffer_free(&stack);
    profile_release(tree);
    return true;
}
