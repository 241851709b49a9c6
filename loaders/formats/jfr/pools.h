/* The constants of a chunk, which events and other constants refer to by id. A constant is only
 * located when its checkpoint is read, and is decoded when it is asked for. */
#pragma once

#include "loaders/formats/jfr/objects.h"

enum { JFR_NULL_CONSTANT = 0 };

struct jfr_constant {
    const struct jfr_type *type;
    uint64_t id;
    struct span bytes;
};

struct jfr_pools {
    const struct jfr_metadata *metadata;
    struct cursor chunk;                  /* its error takes every failure */
    ARRAY(struct jfr_constant) constants; /* of all types, after JFR_NULL_CONSTANT */
    struct hash_index index;
};

struct jfr_pools jfr_pools_new(const struct jfr_metadata *metadata, struct cursor chunk);
void jfr_pools_free(struct jfr_pools *pools);

/* Adds the constants in the body of a checkpoint record. */
void jfr_pools_read(struct jfr_pools *pools, struct cursor body);

/* Lets the constants be found, once all are read. The first definition of an id stays. */
void jfr_pools_index(struct jfr_pools *pools);

/* The number of the constant that a value refers to. An id that is not defined is null. */
uint32_t jfr_find(const struct jfr_pools *pools, struct jfr_value value);

void jfr_read_constant(const struct jfr_pools *pools, uint32_t constant, struct jfr_object *object);

/* Reads the constant that a value refers to. */
static inline void jfr_open(const struct jfr_pools *pools, struct jfr_value value,
                            struct jfr_object *object)
{
    jfr_read_constant(pools, jfr_find(pools, value), object);
}

/* Replaces the content of `out` by a string, or by the one string in a constant such as a symbol,
 * and returns it. Any other value is empty. */
struct span jfr_text(const struct jfr_pools *pools, struct jfr_value value, struct buffer *out);

/* A cursor over some bytes of the chunk. */
static inline struct cursor jfr_cursor(const struct jfr_pools *pools, struct span bytes)
{
    return (struct cursor){bytes, pools->chunk.file, pools->chunk.error};
}
