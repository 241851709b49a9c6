/* What a loader reads: a file or a pipe, with compression and any byte-order mark taken off.
 *
 * A span that an input gives is valid until the next call that reads. A read that fails, or a
 * stream that is cut short, looks like the end of the input. The caller of the loader checks why it
 * ended, so a loader need not. */
#pragma once

#include "loaders/input/source.h"
#include "model/base/text.h"

/* So many bytes after those in hand are readable, for parsers that look ahead in wide steps. */
enum { INPUT_PADDING = 64 };

struct input {
    struct span held;     /* read but not yet consumed */
    uint64_t line_number; /* of the line last given */
    bool line_unended;    /* that line had no newline: it is the last */

    struct source *source;
    struct source_end end;
    bool ended;
    char *storage;
    size_t capacity;
    uint64_t offset_of_end; /* how many bytes the source has given, plus where a part starts */

    int fd;        /* of a regular file, else -1 */
    uint64_t size; /* of that file */
    bool is_plain; /* offsets in the input are offsets in that file */
    bool owns_fd, is_decoded, is_recorded;
    uint64_t start;   /* the offset of the first byte to read */
    uint64_t stop_at; /* while it can be rewound, an offset at which it pretends to end */
    struct progress *progress;
};

/* "-" is standard input. A failure does not name the path. */
struct input *input_open(const char *path, struct progress *progress, struct error *error);

/* Takes a source over, such as a program's output. */
struct input *input_from_source(struct source *source, struct progress *progress);

/* A stretch of a plain input, which must outlive it. Its lines count from 1. */
struct input *input_open_part(const struct input *whole, uint64_t start, uint64_t end);

void input_close(struct input *input);

/* Everything in hand, which is at least `wanted` bytes unless the input ends first. */
struct span input_peek(struct input *input, size_t wanted);

/* All that is left, in memory at once. For formats that point backwards and forwards. */
struct span input_peek_all(struct input *input);

/* Consumes what input_peek_all() gave, and frees its memory. */
void input_drop_all(struct input *input);

static inline void input_consume(struct input *input, size_t count)
{
    input->held = span_skip(input->held, count);
}

/* The offset of the next byte, in what is left after decompression. */
static inline uint64_t input_offset(const struct input *input)
{
    return input->offset_of_end - input->held.size;
}

/* Whether the input ended early or failed. */
static inline bool input_broke_off(const struct input *input)
{
    return error_is_set(&input->end.error);
}

const char *input_find_line_end(struct input *input);

/* The next line if all of it is in hand, with any CR. It reads nothing, so spans stay valid. */
static inline bool input_peek_line(const struct input *input, struct span *line)
{
    const char *end = span_find(input->held, '\n');
    if (end)
        *line = span_between(input->held.data, end);
    return end != NULL;
}

static inline void input_consume_line(struct input *input, struct span line)
{
    input_consume(input, line.size + 1);
    input->line_number++;
}

/* Gives the next line, without its LF or CRLF, or the byte-order mark that joining files leaves.
 * Returns false at the end. The fragment that is left when an input breaks off is not given. */
static inline bool input_line(struct input *input, struct span *line)
{
    const char *end = span_find(input->held, '\n');
    if (!end && !(end = input_find_line_end(input)))
        return false;
    *line = span_between(input->held.data, end);
    input_consume_line(input, *line);
    if (line->size && end[-1] == '\r')
        line->size--;
    span_take_prefix(line, UTF8_MARK);
    return true;
}

/* The position of a byte of the line last given. */
static inline struct position input_position(const struct input *input, struct span line,
                                             const char *at)
{
    return at_line(input->line_number, (uint64_t)(at - line.data) + 1);
}

/* Before anything is consumed: makes input_rewind() possible, and ends the input at `limit`. */
void input_allow_rewind(struct input *input, uint64_t limit);

/* Back to the first byte. The `last` time lifts the limit. */
void input_rewind(struct input *input, bool last);
