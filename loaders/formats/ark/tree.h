/* The tree that every form of an ArkCompiler profile is read into: abc file, record, method. */
#pragma once

#include "loaders/loader.h"

/* In rising order: where two methods merge, the later mode wins. */
enum ark_mode { ARK_MODE_UNKNOWN, ARK_MODE_CALL, ARK_MODE_HOTNESS };

struct ark_method {
    uint32_t id, count, checksum, type_entries;
    enum ark_mode mode;
    struct span name;
    bool has_name, has_checksum, has_type_entries;
};

/* A method that is in the tree, but does not have its notes yet. Its name is no longer valid. */
struct ark_waiting_method {
    struct ark_method method;
    sample_id sample;
};

struct ark_tree {
    struct builder *builder;
    metric_id metric;
    node_id record; /* the one that methods go to; ROOT_NODE before the first */
    uint64_t method_count, count_sum;
    struct buffer scratch;
    struct detail id_note, checksum_note, types_note, mode_notes[ARK_MODE_HOTNESS + 1];
    struct ark_waiting_method waiting[STRING_BATCH / 2];
    size_t waiting_count;
};

struct ark_tree ark_tree_new(struct builder *builder);
void ark_tree_finish(struct ark_tree *tree);

/* `abc` is empty where the form does not name the bytecode file. */
void ark_tree_open_record(struct ark_tree *tree, struct span abc, struct span record);
void ark_tree_add_method(struct ark_tree *tree, const struct ark_method *method);
void ark_tree_add_abc_checksum(struct ark_tree *tree, uint32_t checksum);

/* The mode that a binary file or the headerless text writes as this number, if any. */
enum ark_mode ark_mode_numbered(unsigned number);

/* The mode that profdump writes under this name, if any. */
enum ark_mode ark_mode_named(struct span name);
