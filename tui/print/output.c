#include "tui/print/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/memory.h"

enum { WRITE_BYTES = 64 << 10, USUAL_COLUMNS = 80 };

static bool fail(struct output *output, int failure, struct error *error)
{
    error_set(error, "cannot write: %s", strerror(failure));
    error_in_file(error, output->path ? output->path : "standard output");
    output_abandon(output);
    return false;
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* A link is followed, so that the file it names is replaced and the link stays. */
static int open_replacement(struct output *output, const struct stat *existing)
{
    char *target = existing ? realpath(output->path, NULL) : NULL;
    if (target) {
        free(output->path);
        output->path = target;
    }
    if (existing && access(output->path, W_OK) != 0)
        return -1;
    struct span path = span_of(output->path);
    const char *slash = span_find_last(path, '/');
    struct buffer name = {0};
    buffer_add(&name, span_between(path.data, slash ? slash + 1 : path.data));
    buffer_add_text(&name, ".ncprof-XXXXXX");
    char *temporary = buffer_release(&name);
    int fd = mkostemp(temporary, O_CLOEXEC);
    if (fd < 0) {
        free(temporary);
        return -1;
    }
    output->temporary = temporary;
    fchmod(fd, existing ? existing->st_mode & 0777 : mode_of_new_files());
    return fd;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat own;
    return fstat(STDOUT_FILENO, &own) == 0 && same_file(&own, file);
}

bool output_would_replace(const char *path, const char *input)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) &&
           (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &b) : stat(input, &b)) == 0 &&
           same_file(&a, &b);
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    signal(SIGPIPE, SIG_IGN);
    *output = (struct output){.fd = STDOUT_FILENO};
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    if (!path || strcmp(path, "-") == 0 || (exists && is_standard_output(&status)))
        return true;
    output->path = xstrdup(path);
    output->fd = exists && !S_ISREG(status.st_mode)
                     ? open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY)
                     : open_replacement(output, exists ? &status : NULL);
    return output->fd >= 0 || fail(output, errno, error);
}

static void write_text(struct output *output)
{
    for (struct span rest = buffer_span(&output->text); rest.size && !output->failure;) {
        ssize_t written = write(output->fd, rest.data, rest.size);
        if (written >= 0)
            rest = span_skip(rest, (size_t)written);
        else if (errno != EINTR)
            output->failure = errno;
    }
    output->text.size = 0;
}

bool output_drain(struct output *output)
{
    if (progress_cancelled(output->progress))
        output->failure = ECANCELED;
    if (output->text.size >= WRITE_BYTES)
        write_text(output);
    return !output->failure;
}

bool output_commit(struct output *output, struct error *error)
{
    write_text(output);
    if (output->path && close(output->fd) != 0 && !output->failure)
        output->failure = errno;
    output->fd = -1;
    if (output->failure && output->failure != EPIPE)
        return fail(output, output->failure, error);
    if (output->temporary && rename(output->temporary, output->path) != 0)
        return fail(output, errno, error);
    free(output->temporary);
    output->temporary = NULL;
    output_abandon(output);
    return true;
}

void output_abandon(struct output *output)
{
    if (output->path && output->fd >= 0)
        close(output->fd);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->path);
    buffer_free(&output->text);
    *output = (struct output){.fd = -1};
}

size_t output_columns(const struct output *output)
{
    struct winsize size;
    if (ioctl(output->fd, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : USUAL_COLUMNS;
}
