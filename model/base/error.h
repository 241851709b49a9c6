/* Errors are values that say where, what was expected and what was found. Only tui/ shows them. */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

/* A place in a file. All zeros is no place in particular. */
struct position {
    uint64_t line, column; /* from 1; 0 if unknown */
    uint64_t offset;
    bool has_offset;
};

#define NOWHERE ((struct position){0})

static inline struct position at_line(uint64_t line, uint64_t column)
{
    return (struct position){.line = line, .column = column};
}

static inline struct position at_byte(uint64_t offset)
{
    return (struct position){.offset = offset, .has_offset = true};
}

/* All zeros is no error. It owns nothing, so it can be copied and dropped. */
struct error {
    char file[512];
    struct position position;
    char message[1024];
};

/* These replace what `error` held and return false, so that a caller can fail in one statement. */
PRINTF_LIKE(2, 3) bool error_set(struct error *error, const char *format, ...);
PRINTF_LIKE(3, 4)
bool error_at(struct error *error, struct position position, const char *format, ...);
PRINTF_LIKE(3, 0)
bool error_vat(struct error *error, struct position position, const char *format,
               va_list arguments);

/* Names the file that the error is about, and returns false. */
bool error_in_file(struct error *error, const char *file);

static inline bool error_is_set(const struct error *error)
{
    return error->message[0] != '\0';
}

/* Appends "FILE:LINE:COLUMN: MESSAGE" or "FILE: byte N: MESSAGE", not yet made safe to show. */
void error_describe(const struct error *error, struct buffer *out);

enum exit_status { STATUS_OK, STATUS_OVER_BUDGET, STATUS_ERROR, STATUS_INCOMPLETE };

/* For what no caller could mend: runs the cleanup, prints the message and exits. */
_Noreturn void fatal(const char *message);
void fatal_set_cleanup(void (*cleanup)(void));
