#include "tui/output/output.h"

#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WRITE_BYTES = 64 << 10, USUAL_COLUMNS = 80 };

static bool fail(struct output *output, int failure, struct error *error)
{
    error_set(error, "cannot write: %s", strerror(failure));
    error_in_file(error, output->path ? output->path : "standard output");
    output_abandon(output);
    return false;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    signal(SIGPIPE, SIG_IGN);
    struct span name = span_of(path);
    *output = (struct output){.path = span_equal(name, SPAN("-")) ? NULL : path,
                              .encoder = encoder_new(compression_take_extension(&name))};
    return destination_open(&output->destination, path) || fail(output, errno, error);
}

void output_compress(struct output *output)
{
    if (!output->encoder)
        output->encoder = encoder_new(COMPRESSION_GZIP);
}

static void write_text(struct output *output, bool is_last)
{
    if (output->encoder)
        encoder_add(output->encoder, buffer_span(&output->text), is_last, &output->encoded);
    for (struct span rest = buffer_span(output->encoder ? &output->encoded : &output->text);
         rest.size && !output->failure;) {
        ssize_t written = write(output->destination.fd, rest.data, rest.size);
        if (written >= 0)
            rest = span_skip(rest, (size_t)written);
        else if (errno != EINTR)
            output->failure = errno;
    }
    output->text.size = output->encoded.size = 0;
}

bool output_drain(struct output *output)
{
    if (progress_cancelled(output->progress))
        output->failure = ECANCELED;
    if (output->text.size >= WRITE_BYTES)
        write_text(output, false);
    return !output->failure;
}

bool output_commit(struct output *output, struct error *error)
{
    write_text(output, true);
    if (!output->failure && !destination_commit(&output->destination))
        output->failure = errno;
    if (output->failure && output->failure != EPIPE)
        return fail(output, output->failure, error);
    output_abandon(output);
    return true;
}

void output_abandon(struct output *output)
{
    destination_close(&output->destination);
    encoder_free(output->encoder);
    output->encoder = NULL;
    buffer_free(&output->text);
    buffer_free(&output->encoded);
}

size_t output_columns(const struct output *output)
{
    struct winsize size;
    if (ioctl(output->destination.fd, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : USUAL_COLUMNS;
}
