/* The "mappings" of a source map: what each stretch of a text stands for. */
#pragma once

#include "model/base/error.h"
#include "model/base/memory.h"

#define NO_INDEX UINT32_MAX

/* Both count from 0, and columns count UTF-16 units. */
struct text_place {
    uint32_t line, column;
};

/* A stretch, which ends where the next begins. */
struct segment {
    struct text_place start, original;
    uint32_t source, name; /* indexes, or NO_INDEX */
};

/* In order of their starts. All zeros is none. */
struct mappings {
    ARRAY(struct segment) list;
};

/* The part of a longer list that the indexes in one text of mappings refer to. */
struct index_range {
    size_t first, count;
};

/* Appends the segments of generated code that begins at `offset`, and drops any earlier ones from
 * there on. */
bool mappings_decode(struct mappings *segments, struct span text, struct text_place offset,
                     struct index_range sources, struct index_range names, struct error *error);

/* Decodes Metro's map of the functions in one source. Its segments have only starts and names. */
bool mappings_decode_functions(struct mappings *segments, struct span text,
                               struct index_range names, struct error *error);

/* The last segment that starts at or before the place, on whatever line; NULL if there is none. */
const struct segment *mappings_find(const struct mappings *segments, struct text_place place);

static inline int text_place_compare(struct text_place a, struct text_place b)
{
    return a.line != b.line ? COMPARE(a.line, b.line) : COMPARE(a.column, b.column);
}
