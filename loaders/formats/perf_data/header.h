/* The metadata of a recording, from a file's header and features or a pipe's first records.
 */
#pragma once

#include "loaders/formats/perf_data/attrs.h"
#include "loaders/formats/perf_data/record.h"
#include "loaders/loader.h"
#include "model/base/string_table.h"

struct header {
    bool is_swapped, is_pipe, is_folder;
    bool is_unfinished;  /* `perf record` was killed, so the records run to the end of the file */
    struct span records; /* those in this file */
    struct attrs attrs;

    char *texts[FEATURE_COMMAND_LINE + 1]; /* by feature; NULL if it is missing or no text */
    struct string_table binaries;
    ARRAY(char *) build_ids; /* by binary; NULL if unknown */
};

/* Marks the load incomplete if the file is cut short. The caller frees the header even after a
 * failure, which is in load->error. */
bool header_read(struct header *header, struct span file, struct load *load);
void header_free(struct header *header);

/* Applies one of perf's own records, if it holds metadata. */
void header_update(struct header *header, const struct record *record, struct error *error);

/* As text; empty if unknown. The kernel goes by KERNEL_NAME. */
struct span header_build_id(struct header *header, struct span path);
void header_set_build_id(struct header *header, struct span path, struct span bytes);

/* Notes the texts for --info. */
void header_describe(const struct header *header, struct builder *builder);
