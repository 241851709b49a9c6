#include "loaders/formats/ark/tree.h"

#include <inttypes.h>

#include "model/base/number.h"

static const char *const mode_names[] = {
    [ARK_MODE_CALL] = "CALL_MODE",
    [ARK_MODE_HOTNESS] = "HOTNESS_MODE",
};

enum ark_mode ark_mode_numbered(unsigned number)
{
    return number == 0 ? ARK_MODE_HOTNESS : number == 1 ? ARK_MODE_CALL : ARK_MODE_UNKNOWN;
}

enum ark_mode ark_mode_named(struct span name)
{
    for (enum ark_mode mode = ARK_MODE_CALL; mode <= ARK_MODE_HOTNESS; mode++)
        if (span_equal(name, span_of(mode_names[mode])))
            return mode;
    return ARK_MODE_UNKNOWN;
}

struct ark_tree ark_tree_new(struct builder *builder)
{
    builder_origin(builder)->containment = true;
    return (struct ark_tree){
        .builder = builder,
        .metric = builder_metric(builder, &(struct metric_spec){SPAN("count"), .is_count = true}),
    };
}

void ark_tree_free(struct ark_tree *tree)
{
    buffer_free(&tree->scratch);
}

static struct span or_anonymous(struct span name)
{
    return name.size ? name : SPAN("(anonymous)");
}

static node_id child(struct ark_tree *tree, node_id parent, const struct function_spec *function)
{
    return builder_child(tree->builder, parent, builder_function(tree->builder, function));
}

void ark_tree_open_record(struct ark_tree *tree, struct span abc, struct span record)
{
    node_id parent = ROOT_NODE;
    if (abc.size)
        parent = child(tree, parent, &(struct function_spec){.name = abc});
    tree->record =
        child(tree, parent, &(struct function_spec){.name = or_anonymous(record), .module = abc});
}

static struct span format_number(struct ark_tree *tree, const char *prefix, uint32_t number)
{
    tree->scratch.size = 0;
    buffer_add_text(&tree->scratch, prefix);
    buffer_add_i64(&tree->scratch, number);
    return buffer_span(&tree->scratch);
}

static void add_member(struct ark_tree *tree, node_id node, struct span key, struct span text)
{
    builder_detail(tree->builder, node, &(struct detail_spec){key, DETAIL_SET, .text = text});
}

static void add_details(struct ark_tree *tree, node_id node, const struct ark_method *method)
{
    add_member(tree, node, SPAN("method id"), format_number(tree, "", method->id));
    if (method->mode != ARK_MODE_UNKNOWN)
        builder_detail(tree->builder, node,
                       &(struct detail_spec){
                           SPAN("mode"), DETAIL_MAX, .text = span_of(mode_names[method->mode]),
                           .number = method->mode, .is_exempt = method->mode == ARK_MODE_HOTNESS});
    if (method->has_checksum) {
        tree->scratch.size = 0;
        buffer_printf(&tree->scratch, "0x%08" PRIx32, method->checksum);
        add_member(tree, node, SPAN("checksum"), buffer_span(&tree->scratch));
    }
    if (method->has_type_entries)
        builder_detail(tree->builder, node,
                       &(struct detail_spec){SPAN("type entries"), DETAIL_MAX,
                                             .number = method->type_entries});
}

void ark_tree_add_method(struct ark_tree *tree, const struct ark_method *method)
{
    struct function_spec record = builder_function_at(tree->builder, tree->record);
    struct function_spec function = {
        .name = method->has_name ? or_anonymous(method->name)
                                 : format_number(tree, "method#", method->id),
        .file = record.name,
        .module = record.module,
        .discriminator = method->id,
    };
    node_id node = child(tree, tree->record, &function);
    builder_add(tree->builder, node, tree->metric, method->count);
    add_details(tree, node, method);
    tree->method_count++;
    tree->count_sum += method->count;
}

void ark_tree_add_abc_checksum(struct ark_tree *tree, uint32_t checksum)
{
    add_member(tree, ROOT_NODE, SPAN("abc checksum"), format_number(tree, "", checksum));
}
