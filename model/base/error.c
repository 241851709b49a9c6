#include "model/base/error.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "model/base/cleanup.h"

static void (*_Atomic fatal_cleanup)(void);

bool error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vat(error, NOWHERE, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(struct error *error, struct position position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vat(error, position, format, arguments);
    va_end(arguments);
    return false;
}

bool error_vat(struct error *error, struct position position, const char *format, va_list arguments)
{
    /* Built apart, so that the arguments may quote the message being replaced. */
    struct error made = {.position = position};
    vsnprintf(made.message, sizeof made.message, format, arguments);
    *error = made;
    return false;
}

bool error_in_file(struct error *error, const char *file)
{
    snprintf(error->file, sizeof error->file, "%s", file);
    return false;
}

void error_describe(const struct error *error, struct buffer *out)
{
    const struct position *position = &error->position;
    size_t start = out->size;
    buffer_add_text(out, error->file);
    if (position->line) {
        buffer_printf(out, "%s%" PRIu64, error->file[0] ? ":" : "line ", position->line);
        if (position->column)
            buffer_printf(out, ":%" PRIu64, position->column);
    } else if (position->has_offset) {
        buffer_printf(out, "%sbyte %" PRIu64, error->file[0] ? ": " : "", position->offset);
    }
    if (out->size > start)
        buffer_add_text(out, ": ");
    buffer_add_text(out, error->message);
}

void fatal(const char *message)
{
    /* Never unlocked: a second thread that fails waits here for the exit. */
    static pthread_mutex_t once = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&once);
    cleanup_run();
    void (*cleanup)(void) = fatal_cleanup;
    if (cleanup)
        cleanup();
    fprintf(stderr, "ncprof: %s\n", message);
    _exit(STATUS_ERROR);
}

void fatal_set_cleanup(void (*cleanup)(void))
{
    fatal_cleanup = cleanup;
}
