/* From paths to a recording: what the rest of ncprof sees of the loaders. */
#pragma once

#include "model/base/progress.h"
#include "model/converter.h"
#include "model/names.h"
#include "model/recording.h"

/* Borrows everything that it points to. */
struct load_options {
    const char *loader; /* a name, or NULL to go by content */
    const char *metric; /* the one that the user named, or NULL */
    amount period;      /* ns a sample, for the files that have only samples; or 0 */
    const char *const *binaries;
    size_t binary_count;
    const char *symfs; /* a folder to look for binaries under, or NULL */
    bool without_inlined_frames;
    const char *const *source_maps;
    size_t source_map_count;
    const char *const *source_dirs; /* where to look for the scripts that link to source maps */
    size_t source_dir_count;
    const char
        *unit; /* what the weights of collapsed stacks count, as the user typed it, or NULL */
    struct converter_list converters;
    const struct renames *renames; /* may be NULL */
    bool needs_no_tree; /* only functions and their callers will be read, so a call graph can do
                           without its estimated tree */
    struct progress *progress;
};

/* "-" is standard input. The caller releases the result. On failure returns NULL, and the error
 * names the file. */
struct recording *recording_load(const char *path, const struct load_options *options,
                                 struct error *error);

/* One file as it is, or the sum of several. */
struct recording *recording_load_merged(const char *const *paths, size_t count,
                                        const struct load_options *options, struct error *error);

/* The first `old_count` files are the runs of OLD, and the rest those of NEW. */
struct recording *recording_load_diff(const char *const *paths, size_t count, size_t old_count,
                                      const struct load_options *options, struct error *error);

/* What messages call a path. */
const char *load_display_name(const char *path);
