/* The JIT's types: a set of basic types, which a constant, a class or a kind of array may
 * specialize. */
#pragma once

#include "loaders/formats/hhvm/dump.h"

enum hhvm_specialization {
    HHVM_UNSPECIALIZED,
    HHVM_CONSTANT,
    HHVM_CLASS_OR_SUBCLASS,
    HHVM_EXACT_CLASS,
    HHVM_ARRAY_DETAIL,
};

struct hhvm_type {
    uint64_t bits;
    uint16_t pointer;
    enum hhvm_specialization specialization;
    hhvm_object_id object; /* the class, or the constant if that is a class, function or string */
    uint64_t word;         /* any other constant but an array, or the detail of an array */
};

struct hhvm_type hhvm_read_type(struct hhvm_dump *dump);

/* Reads the set and the kind of pointer, with which a type starts in a file and in memory alike. */
struct hhvm_type hhvm_read_basic_type(struct hhvm_dump *dump);

void hhvm_describe_type(struct buffer *out, const struct hhvm_dump *dump,
                        const struct hhvm_type *type);
