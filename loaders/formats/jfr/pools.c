#include "loaders/formats/jfr/pools.h"

#include <inttypes.h>

#include "loaders/formats/jfr/wire.h"

/* A text may be a symbol whose string is in a pool. Only damage makes the way much longer. */
enum { MOST_TEXT_STEPS = 8 };

struct jfr_pools jfr_pools_new(const struct jfr_metadata *metadata, struct cursor chunk)
{
    return (struct jfr_pools){metadata, chunk,
                              xcalloc(metadata->types.count, sizeof(struct jfr_pool))};
}

void jfr_pools_free(struct jfr_pools *pools)
{
    for (size_t i = 0; i < pools->metadata->types.count; i++) {
        key_table_free(&pools->by_type[i].ids);
        array_free(&pools->by_type[i].constants);
    }
    free(pools->by_type);
}

static struct jfr_pool *pool_of(const struct jfr_pools *pools, const struct jfr_type *type)
{
    return &pools->by_type[jfr_type_index(pools->metadata, type)];
}

static void read_pool(struct jfr_pools *pools, struct cursor *body)
{
    uint64_t type_id = jfr_varint(body);
    const struct jfr_type *type = jfr_type_with_id(pools->metadata, type_id);
    if (!type) {
        cursor_fail(body, "a pool of constants has the undeclared type %" PRIu64, type_id);
        return;
    }
    struct jfr_pool *pool = pool_of(pools, type);
    for (size_t left = jfr_count(body, "constants"); left && cursor_ok(body); left--) {
        uint64_t id = jfr_varint(body);
        const char *start = body->rest.data;
        jfr_skip(body, type);
        if (key_table_intern(&pool->ids, id) == pool->constants.count)
            array_push(&pool->constants, span_between(start, body->rest.data));
    }
}

void jfr_pools_read(struct jfr_pools *pools, struct cursor body)
{
    jfr_skip_varints(&body, 3); /* its time, its duration and the way to the one before */
    cursor_u8(&body);           /* its purpose */
    for (size_t left = jfr_count(&body, "pools"); left && cursor_ok(&body); left--)
        read_pool(pools, &body);
}

/* Empty if the id is not defined. */
static struct span find_constant(const struct jfr_pools *pools, const struct jfr_type *type,
                                 uint64_t id)
{
    const struct jfr_pool *pool = pool_of(pools, type);
    uint32_t index = key_table_find(&pool->ids, id);
    return index == NO_KEY ? SPAN("") : pool->constants.items[index];
}

struct span jfr_open(const struct jfr_pools *pools, struct jfr_value value,
                     struct jfr_object *object)
{
    object->type = NULL;
    if (!value.field || !value.field->is_pooled || value.field->is_array)
        return SPAN("");
    struct span bytes = find_constant(pools, value.field->type, value.bits);
    if (bytes.size)
        jfr_read_object(jfr_cursor(pools, bytes), value.field->type, object);
    return bytes;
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
            bytes = find_constant(pools, type, id);
        } else if (type->fields.count == 1 && !type->fields.items[0].is_array) {
            const struct jfr_field *only = &type->fields.items[0];
            type = only->type;
            if (only->is_pooled)
                bytes = find_constant(pools, type, jfr_varint(&cursor));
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
        add_text(pools, field->type, find_constant(pools, field->type, value.bits), out);
    else if (field->type->encoding == JFR_AS_STRING)
        add_text(pools, field->type, cursor_at(&pools->chunk, value.bits).rest, out);
    return buffer_span(out);
}
