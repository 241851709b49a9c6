/* The constants of a chunk, which events and other constants refer to by id. A constant is only
 * located when its checkpoint is read, and is decoded when it is asked for. */
#pragma once

#include "loaders/formats/jfr/objects.h"

struct jfr_pool {
    struct key_table ids;
    ARRAY(struct span) constants; /* by the number of their id */
};

struct jfr_pools {
    const struct jfr_metadata *metadata;
    struct cursor chunk; /* its error takes every failure */
    struct jfr_pool *by_type;
};

struct jfr_pools jfr_pools_new(const struct jfr_metadata *metadata, struct cursor chunk);
void jfr_pools_free(struct jfr_pools *pools);

/* Adds the constants in the body of a checkpoint record. The first definition of an id stays. */
void jfr_pools_read(struct jfr_pools *pools, struct cursor body);

/* Reads the constant that a value refers to, and returns its bytes. An id that is not defined gives
 * the null object. */
struct span jfr_open(const struct jfr_pools *pools, struct jfr_value value,
                     struct jfr_object *object);

/* Replaces the content of `out` by a string, or by the one string in a constant such as a symbol,
 * and returns it. Any other value is empty. */
struct span jfr_text(const struct jfr_pools *pools, struct jfr_value value, struct buffer *out);

/* A cursor over some bytes of the chunk. */
static inline struct cursor jfr_cursor(const struct jfr_pools *pools, struct span bytes)
{
    return (struct cursor){bytes, pools->chunk.file, pools->chunk.error};
}
