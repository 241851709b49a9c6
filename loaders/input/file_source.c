/* Sources that read a descriptor, or bytes already in hand. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "loaders/input/source.h"
#include "model/base/memory.h"

enum { CANCEL_CHECK_MS = 100, PIPE_BYTES = 1 << 20 };

struct file_source {
    struct source source;
    int fd;
    bool owned, is_range;
    uint64_t next, end; /* of a range */
    struct progress *progress;
};

static ssize_t read_some(struct file_source *file, char *buffer, size_t size)
{
    if (file->is_range)
        return pread(file->fd, buffer, (size_t)MIN(size, file->end - file->next),
                     (off_t)file->next);
    if (poll(&(struct pollfd){file->fd, POLLIN, 0}, 1, CANCEL_CHECK_MS) > 0)
        return read(file->fd, buffer, size);
    errno = EAGAIN;
    return -1;
}

static size_t read_file(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    struct file_source *file = (struct file_source *)source;
    ssize_t got;
    do {
        if (progress_cancelled(file->progress))
            return error_set(&end->error, CANCELLED_MESSAGE);
        got = read_some(file, buffer, size);
    } while (got < 0 && (errno == EINTR || errno == EAGAIN));
    if (got < 0)
        return error_set(&end->error, "cannot read: %s", strerror(errno));
    if (got == 0 && file->next < file->end) {
        end->only_damaged = true;
        return error_at(&end->error, at_byte(file->next), "the file shrank while it was read");
    }
    file->next += (uint64_t)got;
    if (file->progress)
        file->progress->bytes_read += (uint64_t)got;
    return (size_t)got;
}

static void close_file(struct source *source)
{
    struct file_source *file = (struct file_source *)source;
    if (file->owned)
        close(file->fd);
    free(file);
}

struct source *source_from_stream(int fd, bool owned, struct progress *progress)
{
#ifdef F_SETPIPE_SZ
    fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES); /* fewer turns between writer and reader, if it works */
#endif
    struct file_source *file = xmalloc(1, sizeof *file);
    *file = (struct file_source){{read_file, close_file}, fd, owned, .progress = progress};
    return &file->source;
}

struct source *source_from_range(int fd, uint64_t start, uint64_t end, struct progress *progress)
{
    struct file_source *file = xmalloc(1, sizeof *file);
    *file = (struct file_source){{read_file, close_file}, fd, false, true, start, end, progress};
    return &file->source;
}

struct prefixed_source {
    struct source source;
    char *copy;
    struct span left;
    struct source *rest;
};

static size_t read_prefixed(struct source *source, char *buffer, size_t size,
                            struct source_end *end)
{
    struct prefixed_source *prefixed = (struct prefixed_source *)source;
    struct span given = span_first(prefixed->left, size);
    if (!given.size)
        return prefixed->rest->read(prefixed->rest, buffer, size, end);
    memcpy(buffer, given.data, given.size);
    prefixed->left = span_skip(prefixed->left, given.size);
    return given.size;
}

static void close_prefixed(struct source *source)
{
    struct prefixed_source *prefixed = (struct prefixed_source *)source;
    prefixed->rest->close(prefixed->rest);
    free(prefixed->copy);
    free(prefixed);
}

struct source *source_with_prefix(struct span bytes, struct source *rest)
{
    struct prefixed_source *prefixed = xmalloc(1, sizeof *prefixed);
    char *copy = span_copy(bytes);
    *prefixed =
        (struct prefixed_source){{read_prefixed, close_prefixed}, copy, {copy, bytes.size}, rest};
    return &prefixed->source;
}
