/* A stream of bytes: a file, or a layer that decodes another source. */
#pragma once

#include <sys/types.h>

#include "model/base/error.h"
#include "model/base/progress.h"

/* How a source ended, if not well. Whichever layer notices first fills it in. */
struct source_end {
    struct error error;
    bool only_damaged; /* what came before is good */
};

struct source {
    /* Gives at least one byte, or 0 at the end, with `end` filled in if that is a bad one. */
    size_t (*read)(struct source *source, char *buffer, size_t size, struct source_end *end);
    void (*close)(struct source *source);
};

/* Reads a descriptor from where it stands, and closes it if `owned`. */
struct source *source_from_stream(int fd, bool owned, struct progress *progress);

/* Reads a stretch of a regular file, through a descriptor that it borrows. */
struct source *source_from_range(int fd, uint64_t start, uint64_t end, struct progress *progress);

/* Gives the bytes, which it copies, and then those of `rest`, which it takes over. */
struct source *source_with_prefix(struct span bytes, struct source *rest);

/* If `head` starts with the mark of gzip, zstd or UTF-16, returns the function that wraps such a
 * source in its decoder, which takes the source over. Else NULL. */
typedef struct source *source_decoder(struct source *encoded);
source_decoder *source_decoder_for(struct span head);

/* Takes a source over and reads it ahead on a thread of its own. */
struct source *source_read_ahead(struct source *slow);

/* Takes a source over and keeps what it gives in a temporary file, after `already_read`, so that
 * source_replay() can start it again from the first of those bytes. */
struct source *source_recorded(struct span already_read, struct source *once);
void source_replay(struct source *recorded, bool keep_recording);
