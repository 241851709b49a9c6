/* One record of a recording. */
#pragma once

#include "loaders/formats/perf_data/fields.h"

struct record {
    const char *body; /* what follows the header */
    uint64_t offset;  /* in its file; that of the compressed record, if it came out of one */
    uint32_t type;
    uint16_t misc, size; /* the size is that of the body */
    uint32_t file;       /* 0, or in a folder the place of its file among the others */
    bool owns_body;      /* it was decompressed, and whoever is last to use it frees it */
};

static inline struct fields record_fields(const struct record *record, bool is_swapped,
                                          struct error *error)
{
    return (struct fields){cursor_over((struct span){record->body, record->size}, error),
                           is_swapped};
}

/* Makes the caller the owner of the body. Returns what it must free, which may be NULL. */
static inline char *record_take_body(struct record *record)
{
    char *body = record->owns_body ? (char *)record->body : NULL;
    record->owns_body = false;
    return body;
}
