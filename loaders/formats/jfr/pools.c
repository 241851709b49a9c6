#include "loaders/formats/jfr/pools.h"

#include <inttypes.h>

#include "loaders/formats/jfr/wire.h"

/* A text may be a symbol whose string is in a pool. Only a damaged file has longer chains. */
enum { MOST_TEXT_STEPS = 8 };

enum { NEIGHBOURS = 8 };

struct jfr_pools jfr_pools_new(const struct jfr_metadata *metadata, struct cursor chunk)
{
    struct jfr_pools pools = {metadata, chunk};
    array_push(&pools.constants, (struct jfr_constant){.bytes = SPAN("")});
    return pools;
}

void jfr_pools_free(struct jfr_pools *pools)
{
    array_free(&pools->constants);
    hash_index_free(&pools->index);
}

/* Events use the ids of stacks nearly in order, so neighbouring ids get neighbouring slots. */
static uint64_t hash_constant(const struct jfr_type *type, uint64_t id)
{
    return hash_number(id / NEIGHBOURS + hash_number((uintptr_t)type)) * NEIGHBOURS +
           id % NEIGHBOURS;
}

static inline uint32_t search(const struct jfr_pools *pools, struct hash_probe *probe,
                              const struct jfr_type *type, uint64_t id)
{
    for (uint32_t found; hash_probe_next(probe, &found);)
        if (pools->constants.items[found].id == id && pools->constants.items[found].type == type)
            return found;
    return JFR_NULL_CONSTANT;
}

void jfr_pools_index(struct jfr_pools *pools)
{
    hash_index_reserve(&pools->index, pools->constants.count);
    for (uint32_t i = JFR_NULL_CONSTANT + 1; i < pools->constants.count; i++) {
        const struct jfr_constant *constant = &pools->constants.items[i];
        struct hash_probe probe =
            hash_index_look(&pools->index, hash_constant(constant->type, constant->id));
        if (search(pools, &probe, constant->type, constant->id) == JFR_NULL_CONSTANT)
            hash_probe_insert(&probe, i);
    }
}

static void read_pool(struct jfr_pools *pools, struct cursor *body)
{
    uint64_t type_id = jfr_varint(body);
    const struct jfr_type *type = jfr_type_with_id(pools->metadata, type_id);
    if (!type) {
        cursor_fail(body, "a constant pool has the undeclared type %" PRIu64, type_id);
        return;
    }
    for (size_t left = jfr_count(body, "constants"); left && cursor_ok(body); left--) {
        uint64_t id = jfr_varint(body);
        const char *start = body->rest.data;
        jfr_skip(body, type);
        array_push(&pools->constants,
                   (struct jfr_constant){type, id, span_between(start, body->rest.data)});
    }
}

void jfr_pools_read(struct jfr_pools *pools, struct cursor body)
{
    jfr_skip_varints(&body, 3); /* its time, duration and offset to the previous one */
    cursor_u8(&body);           /* its purpose */
    for (size_t left = jfr_count(&body, "pools"); left && cursor_ok(&body); left--)
        read_pool(pools, &body);
}

static uint32_t find_constant(const struct jfr_pools *pools, const struct jfr_type *type,
                              uint64_t id)
{
    struct hash_index index = pools->index;
    struct hash_probe probe = hash_index_look(&index, hash_constant(type, id));
    return search(pools, &probe, type, id);
}

/* Empty if the id is not defined. */
static struct span find_bytes(const struct jfr_pools *pools, const struct jfr_type *type,
                              uint64_t id)
{
    return pools->constants.items[find_constant(pools, type, id)].bytes;
}

uint32_t jfr_find(const struct jfr_pools *pools, struct jfr_value value)
{
    if (!value.field || !value.field->is_pooled || value.field->is_array)
        return JFR_NULL_CONSTANT;
    return find_constant(pools, value.field->type, value.bits);
}

void jfr_read_constant(const struct jfr_pools *pools, uint32_t constant, struct jfr_object *object)
{
    const struct jfr_constant *found = &pools->constants.items[constant];
    object->type = NULL;
    if (constant != JFR_NULL_CONSTANT)
        jfr_read_object(jfr_cursor(pools, found->bytes), found->type, object);
}

static void add_text(const struct jfr_pools *pools, const struct jfr_type *type, struct span bytes,
                     struct buffer *out)
{
    for (unsigned step = 0; step < MOST_TEXT_STEPS && bytes.size; step++) {
        struct cursor cursor = jfr_cursor(pools, bytes);
        if (type->encoding == JFR_AS_STRING) {
            uint64_t id;
            if (jfr_read_string(&cursor, out, &id))
                return;
            bytes = find_bytes(pools, type, id);
        } else if (type->fields.count == 1 && !type->fields.items[0].is_array) {
            const struct jfr_field *only = &type->fields.items[0];
            type = only->type;
            if (only->is_pooled)
                bytes = find_bytes(pools, type, jfr_varint(&cursor));
        } else {
            return;
        }
    }
}

struct span jfr_text(const struct jfr_pools *pools, struct jfr_value value, struct buffer *out)
{
    const struct jfr_field *field = value.field;
    out->size = 0;
    if (!field || field->is_array)
        return buffer_span(out);
    if (field->is_pooled)
        add_text(pools, field->type, find_bytes(pools, field->type, value.bits), out);
    else if (field->type->encoding == JFR_AS_STRING)
        add_text(pools, field->type, cursor_at(&pools->chunk, value.bits).rest, out);
    return buffer_span(out);
}
