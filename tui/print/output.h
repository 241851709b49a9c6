/* Where printed bytes go: standard output, or a file that is replaced only once it is whole. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"

struct output {
    struct buffer text; /* writers append here, and call output_drain() now and then */
    int fd;
    char *path;                      /* NULL for standard output */
    char *temporary;                 /* NULL unless the path is to be replaced at the end */
    int failure;                     /* the errno of the first write that failed */
    const struct progress *progress; /* cancelling it fails the output */
};

/* NULL and "-" are standard output. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Whether the two paths name one regular file. */
bool output_would_replace(const char *path, const char *input);

/* Writes the text once there is enough of it. Returns false when writing has failed, so that the
 * writer can stop; output_commit() reports it. */
bool output_drain(struct output *output);

/* Each of these ends the output. A reader that has gone away, as `head` does, is no error. */
bool output_commit(struct output *output, struct error *error);
void output_abandon(struct output *output);

/* The width of the terminal that the output is, or 0. */
size_t output_columns(const struct output *output);
