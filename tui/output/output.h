/* Where printed bytes go: standard output or a file, compressed or not. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"
#include "tui/output/destination.h"
#include "tui/output/encoder.h"

struct output {
    struct buffer text; /* writers append here, and call output_drain() now and then */
    const char *path;   /* borrowed; NULL for standard output */
    struct destination destination;
    struct encoder *encoder; /* NULL unless the text is to be compressed */
    struct buffer encoded;
    int failure;                     /* the errno of the first write that failed */
    const struct progress *progress; /* cancelling it fails the output */
};

/* NULL and "-" are standard output. The end of the path says whether to compress. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Before anything is written: compresses with gzip, unless the path has asked for a compression. */
void output_compress(struct output *output);

/* Writes the text once there is enough of it. Returns false when writing has failed, so that the
 * writer can stop; output_commit() reports it. */
bool output_drain(struct output *output);

/* Each of these ends the output. A reader that has gone away, as `head` does, is no error. */
bool output_commit(struct output *output, struct error *error);
void output_abandon(struct output *output);

/* The width of the terminal that the output is, or 0. */
size_t output_columns(const struct output *output);
