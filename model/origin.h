/* What is known of a recording besides its numbers. The texts are not yet safe to show. */
#pragma once

#include <stdbool.h>

#include "model/base/string_table.h"

/* A module as the input names it, and the file with the right build id that was found for it. */
struct found_binary {
    char *module, *path;
    int64_t stamp; /* when that file had last been written */
};

struct embedded_source {
    struct span text, holder; /* the second is the path of the file that held it */
};

struct origin {
    char *format;     /* the loader's name; names joined by '+' for a mixture */
    char *version;    /* NULL if the format has none */
    char *incomplete; /* why the input is not whole, or NULL */
    ARRAY(char *) warnings;
    ARRAY(struct found_binary) binaries;
    struct string_table embedded_files;           /* the sources whose text a source map held */
    ARRAY(struct embedded_source) embedded_texts; /* by file; the bytes are in that table's arena */
    bool containment;    /* the levels of the tree say "contains", not "calls" */
    bool has_period;     /* its time was made from samples, by model/builder/period.h */
    bool estimate;       /* the tree was worked out from a call graph */
    bool has_parts;      /* its cost is on parts of functions: see FUNCTION_PART */
    const char *counted; /* what the metric `count` counts; static, or NULL */
    bool has_used_binaries, has_used_source_maps;
};

/* Adds to `into` what `other` says: formats are joined, warnings and marks are kept. */
void origin_merge(struct origin *into, const struct origin *other);
void origin_warn(struct origin *origin, const char *warning);
/* The first path that was found for a module stays. */
void origin_note_binary(struct origin *origin, const char *module, const char *path);
const struct found_binary *origin_binary(const struct origin *origin,
                                         const char *module); /* NULL if there is none */

bool found_binary_has_changed(const struct found_binary *binary);

/* The first text of a file stays, which in a diff is NEW's. */
void origin_embed_source(struct origin *origin, struct span file, struct embedded_source source);
const struct embedded_source *origin_embedded_source(const struct origin *origin,
                                                     struct span file); /* or NULL */

void origin_free(struct origin *origin);
