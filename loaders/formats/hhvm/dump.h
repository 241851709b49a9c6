/* The state of reading a serialized file. Nothing goes to the builder until the whole file has been
 * read, because a wrong guess (see guesses.h) takes back the last few records. */
#pragma once

#include "loaders/formats/hhvm/guesses.h"
#include "loaders/formats/hhvm/objects.h"
#include "loaders/formats/hhvm/tree.h"

struct hhvm_translation {
    int32_t id;
    hhvm_object_id function;
    struct hhvm_start start;
    int64_t executions;
    struct hhvm_text description;
    node_id node; /* once it is in the tree */
};

struct hhvm_target {
    int32_t translation, offset;
    struct hhvm_text description;
};

struct hhvm_dump {
    struct cursor cursor;
    enum hhvm_part part;
    uint64_t record; /* how many have been read */
    int64_t counter_start;
    struct hhvm_objects objects;
    struct hhvm_guesses guesses;
    ARRAY(struct hhvm_translation) translations; /* by ascending id */
    ARRAY(struct hhvm_target) targets;
    struct buffer descriptions;
};

/* Each reads one record, and returns false at the mark that ends its part of the file. */
bool hhvm_read_translation(struct hhvm_dump *dump);
bool hhvm_read_target(struct hhvm_dump *dump);

void hhvm_dump_build(struct hhvm_dump *dump, struct builder *builder);
