/* The types that a chunk declares. Their ids and layouts vary by writer, so lookups go by name. */
#pragma once

#include "loaders/input/cursor.h"
#include "model/base/arena.h"
#include "model/base/key_table.h"

enum jfr_field_name {
    JFR_UNUSED_FIELD,
#define FIELD(id, name) JFR_##id,
#include "loaders/formats/jfr/fields.def"
#undef FIELD
    JFR_FIELD_NAME_COUNT,
};

enum jfr_encoding {
    JFR_AS_FIELDS,
    JFR_AS_STRING,
    JFR_AS_FIXED,  /* `width` bytes */
    JFR_AS_VARINT, /* cut to `width` bytes */
};

struct jfr_field {
    enum jfr_field_name name;
    uint64_t type_id;
    const struct jfr_type *type;
    bool is_pooled, is_array;
};

struct jfr_type {
    struct span name;
    enum jfr_encoding encoding;
    unsigned width;
    ARRAY(struct jfr_field) fields;
    const struct jfr_field *named[JFR_FIELD_NAME_COUNT]; /* NULL for those that it lacks */
    bool has_only_varints; /* each field is a single varint, and there is at least one */
};

/* All zeros is no types. */
struct jfr_metadata {
    struct key_table ids;
    ARRAY(struct jfr_type) types; /* by the number of their id */
    struct arena texts;
};

/* Reads the body of a metadata record. A failure is the cursor's. */
bool jfr_metadata_read(struct jfr_metadata *metadata, struct cursor body);
void jfr_metadata_free(struct jfr_metadata *metadata);

/* NULL if no type has the id. */
const struct jfr_type *jfr_type_with_id(const struct jfr_metadata *metadata, uint64_t id);

static inline size_t jfr_type_index(const struct jfr_metadata *metadata,
                                    const struct jfr_type *type)
{
    return (size_t)(type - metadata->types.items);
}
