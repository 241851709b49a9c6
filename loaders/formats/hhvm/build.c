/* Puts the translations and target profiles of a serialized file into the tree. */
#include "loaders/formats/hhvm/references.h"

static node_id add_function(struct hhvm_tree *tree, const struct hhvm_dump *dump,
                            hhvm_object_id function, struct buffer *name)
{
    const struct hhvm_object *object = hhvm_object(&dump->objects, function);
    name->size = 0;
    hhvm_add_function_name(name, dump, function);
    node_id node = hhvm_tree_function(tree, object->path,
                                      object->is_builtin ? SPAN("[builtin]") : SPAN("[unknown]"),
                                      buffer_span(name));
    struct span class = hhvm_object(&dump->objects, object->owner)->name;
    if (class.size)
        builder_detail(tree->builder, node,
                       &(struct detail_spec){SPAN("class"), DETAIL_SET, .text = class});
    return node;
}

static void add_translations(struct hhvm_tree *tree, struct hhvm_dump *dump)
{
    node_id *functions = xcalloc(dump->objects.list.count, sizeof *functions);
    struct buffer name = {0};
    for (size_t i = 0; i < dump->translations.count; i++) {
        struct hhvm_translation *translation = &dump->translations.items[i];
        node_id *function = &functions[translation->function];
        if (*function == ROOT_NODE)
            *function = add_function(tree, dump, translation->function, &name);
        translation->node =
            hhvm_tree_add_translation(tree, *function, translation->start, translation->executions,
                                      hhvm_text_in(&dump->descriptions, translation->description));
    }
    buffer_free(&name);
    free(functions);
}

static int compare_targets(const void *first, const void *second)
{
    const struct hhvm_target *a = first, *b = second;
    if (a->translation != b->translation)
        return COMPARE(a->translation, b->translation);
    if (a->offset != b->offset)
        return COMPARE(a->offset, b->offset);
    return COMPARE(a->description.start, b->description.start);
}

static void add_targets(struct hhvm_tree *tree, struct hhvm_dump *dump)
{
    if (dump->targets.count)
        qsort(dump->targets.items, dump->targets.count, sizeof *dump->targets.items,
              compare_targets);
    const struct hhvm_translation *translations = dump->translations.items;
    size_t next = 0;
    for (size_t i = 0; i < dump->targets.count; i++) {
        const struct hhvm_target *target = &dump->targets.items[i];
        while (next < dump->translations.count && translations[next].id < target->translation)
            next++;
        if (next < dump->translations.count && translations[next].id == target->translation)
            hhvm_tree_add_target_profile(tree, translations[next].node,
                                         hhvm_text_in(&dump->descriptions, target->description));
        else
            builder_detail(
                tree->builder, ROOT_NODE,
                &(struct detail_spec){SPAN("abandoned target profiles"), DETAIL_SUM, .number = 1});
    }
}

void hhvm_dump_build(struct hhvm_dump *dump, struct builder *builder)
{
    struct hhvm_tree tree = hhvm_tree_new(builder);
    add_translations(&tree, dump);
    add_targets(&tree, dump);
    hhvm_tree_free(&tree);
}
