#include "loaders/formats/ark/tree.h"

#include <inttypes.h>
#include <stdio.h>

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

static struct detail prepare_note(struct builder *builder, const char *key, enum detail_rule rule)
{
    return builder_prepare_detail(builder, &(struct detail_spec){span_of(key), rule});
}

struct ark_tree ark_tree_new(struct builder *builder)
{
    builder_origin(builder)->containment = true;
    struct ark_tree tree = {
        .builder = builder,
        .metric = builder_metric(builder, &(struct metric_spec){SPAN("count"), .is_count = true}),
    };
    tree.id_note = prepare_note(builder, "method id", DETAIL_SET);
    tree.checksum_note = prepare_note(builder, "checksum", DETAIL_SET);
    tree.types_note = prepare_note(builder, "type entries", DETAIL_MAX);
    for (enum ark_mode mode = ARK_MODE_CALL; mode <= ARK_MODE_HOTNESS; mode++)
        tree.mode_notes[mode] = builder_prepare_detail(
            builder, &(struct detail_spec){SPAN("mode"), DETAIL_MAX, span_of(mode_names[mode]),
                                           .number = mode, .is_exempt = mode == ARK_MODE_HOTNESS});
    return tree;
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

static void attach_text(struct ark_tree *tree, sample_id sample, struct detail note, string_id text)
{
    note.text = text;
    builder_attach_detail(tree->builder, sample, &note);
}

static void attach_notes(struct ark_tree *tree, const struct ark_waiting_method *waiting,
                         string_id id, string_id checksum)
{
    const struct ark_method *method = &waiting->method;
    attach_text(tree, waiting->sample, tree->id_note, id);
    if (method->mode != ARK_MODE_UNKNOWN)
        builder_attach_detail(tree->builder, waiting->sample, &tree->mode_notes[method->mode]);
    if (method->has_checksum)
        attach_text(tree, waiting->sample, tree->checksum_note, checksum);
    tree->types_note.number = method->type_entries;
    if (method->has_type_entries)
        builder_attach_detail(tree->builder, waiting->sample, &tree->types_note);
}

/* Nearly every id and checksum is a new string. Interned together, their cache misses overlap. */
static void note_waiting_methods(struct ark_tree *tree)
{
    char digits[STRING_BATCH][sizeof "4294967295"];
    struct span texts[STRING_BATCH];
    for (size_t i = 0; i < tree->waiting_count; i++) {
        const struct ark_method *method = &tree->waiting[i].method;
        snprintf(digits[2 * i], sizeof *digits, "%" PRIu32, method->id);
        snprintf(digits[2 * i + 1], sizeof *digits, "0x%08" PRIx32, method->checksum);
        texts[2 * i] = span_of(digits[2 * i]);
        texts[2 * i + 1] = span_of(digits[2 * i + 1]);
    }
    string_id ids[STRING_BATCH];
    string_table_intern_batch(&builder_symbols(tree->builder)->strings, texts,
                              2 * tree->waiting_count, ids);
    for (size_t i = 0; i < tree->waiting_count; i++)
        attach_notes(tree, &tree->waiting[i], ids[2 * i], ids[2 * i + 1]);
    tree->waiting_count = 0;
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
    sample_id sample =
        builder_sample(tree->builder, child(tree, tree->record, &function), NO_LABELS);
    builder_add_value(tree->builder, sample, tree->metric, method->count);
    tree->waiting[tree->waiting_count++] = (struct ark_waiting_method){*method, sample};
    if (tree->waiting_count == ARRAY_LEN(tree->waiting))
        note_waiting_methods(tree);
    tree->method_count++;
    tree->count_sum += method->count;
}

void ark_tree_add_abc_checksum(struct ark_tree *tree, uint32_t checksum)
{
    builder_detail(
        tree->builder, ROOT_NODE,
        &(struct detail_spec){SPAN("abc checksum"), DETAIL_SET, format_number(tree, "", checksum)});
}

void ark_tree_finish(struct ark_tree *tree)
{
    note_waiting_methods(tree);
    buffer_free(&tree->scratch);
}
