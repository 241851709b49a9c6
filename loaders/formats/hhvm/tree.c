#include "loaders/formats/hhvm/tree.h"

struct hhvm_tree hhvm_tree_new(struct builder *builder)
{
    builder_origin(builder)->containment = builder_origin(builder)->has_parts = true;
    builder_origin(builder)->counted = "executions";
    metric_id count =
        builder_metric(builder, &(struct metric_spec){SPAN("count"), .is_count = true});
    return (struct hhvm_tree){.builder = builder, .metric = count};
}

void hhvm_tree_free(struct hhvm_tree *tree)
{
    buffer_free(&tree->name);
}

node_id hhvm_tree_function(struct hhvm_tree *tree, struct span path, struct span placeholder,
                           struct span name)
{
    struct builder *builder = tree->builder;
    frame_id unit =
        builder_function(builder, &(struct function_spec){.name = path.size ? path : placeholder,
                                                          .flags = FUNCTION_CONTAINER});
    frame_id function = builder_function(builder, &(struct function_spec){name, .file = path});
    return builder_child(builder, builder_child(builder, ROOT_NODE, unit), function);
}

node_id hhvm_tree_add_translation(struct hhvm_tree *tree, node_id function, struct hhvm_start start,
                                  int64_t executions, struct span description)
{
    struct builder *builder = tree->builder;
    struct function_spec spec = builder_function_at(builder, function);
    tree->name.size = 0;
    buffer_add(&tree->name, spec.name);
    buffer_add_char(&tree->name, '+');
    hhvm_add_number(&tree->name, start.kind, start.number);
    spec.name = buffer_span(&tree->name);
    spec.line = start.line;
    spec.flags = FUNCTION_PART;
    node_id node = builder_child(builder, function, builder_function(builder, &spec));
    builder_add(builder, node, tree->metric, executions);
    builder_detail(builder, node,
                   &(struct detail_spec){SPAN("translation"), DETAIL_SET, .text = description});
    return node;
}

void hhvm_tree_add_target_profile(struct hhvm_tree *tree, node_id node, struct span description)
{
    builder_detail(tree->builder, node,
                   &(struct detail_spec){SPAN("target profile"), DETAIL_SET, .text = description});
}
