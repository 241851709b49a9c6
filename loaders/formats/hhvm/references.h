/* Reading a reference to an object, with the object's definition if this is its first use. */
#pragma once

#include "loaders/formats/hhvm/dump.h"

enum hhvm_presence { HHVM_REQUIRED, HHVM_OPTIONAL };

/* A place in the bytecode. The offset counts from the start of the unit. */
struct hhvm_position {
    hhvm_object_id function;
    uint32_t offset;
    const char *resumed; /* "async function", "generator" or NULL */
};

hhvm_object_id hhvm_read_string(struct hhvm_dump *dump);
void hhvm_skip_array(struct hhvm_dump *dump);
hhvm_object_id hhvm_read_class(struct hhvm_dump *dump, enum hhvm_presence presence);
hhvm_object_id hhvm_read_function(struct hhvm_dump *dump, enum hhvm_presence presence);
struct hhvm_position hhvm_read_position(struct hhvm_dump *dump);

/* Fails the dump unless the value is at most `most`. Such checks are what exposes a wrong guess. */
uint64_t hhvm_expect_at_most(struct hhvm_dump *dump, uint64_t value, uint64_t most,
                             const char *what);

/* Appends a class's own name where the file has given it so far, else its place. */
void hhvm_add_class_name(struct buffer *out, const struct hhvm_dump *dump, hhvm_object_id class);

/* Appends a name that is the same in every run of one build, and so never holds a class's name. */
void hhvm_add_function_name(struct buffer *out, const struct hhvm_dump *dump,
                            hhvm_object_id function);
