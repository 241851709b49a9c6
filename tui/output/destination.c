#include "tui/output/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/cleanup.h"
#include "model/base/memory.h"
#include "model/base/number.h"

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const struct stat *file, int fd)
{
    struct stat open;
    return fstat(fd, &open) == 0 && same_file(file, &open);
}

bool destination_is(const char *path, const char *input)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) &&
           (strcmp(input, "-") == 0 ? is_open_as(&a, STDIN_FILENO)
                                    : stat(input, &b) == 0 && same_file(&a, &b));
}

/* Opening such a path afresh would start at the top of a file that the shell appends to. */
static int descriptor_named(const char *path, const struct stat *file)
{
    struct span rest = span_of(path);
    uint64_t fd;
    if ((span_take_prefix(&rest, SPAN("/dev/fd/")) ||
         span_take_prefix(&rest, SPAN("/proc/self/fd/"))) &&
        parse_u64(rest, &fd) && fd <= INT32_MAX)
        return (int)fd;
    return is_open_as(file, STDOUT_FILENO)   ? STDOUT_FILENO
           : is_open_as(file, STDERR_FILENO) ? STDERR_FILENO
                                             : -1;
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_beside(struct destination *destination)
{
    struct span path = span_of(destination->path);
    const char *slash = span_find_last(path, '/');
    struct buffer name = {0};
    buffer_add(&name, span_between(path.data, slash ? slash + 1 : path.data));
    buffer_add_text(&name, ".ncprof-XXXXXX");
    char *temporary = buffer_release(&name);

    sigset_t before = cleanup_hold();
    destination->fd = mkostemp(temporary, O_CLOEXEC);
    if (destination->fd >= 0)
        cleanup_set_file(destination->temporary = temporary);
    else
        free(temporary);
    cleanup_release(&before);
    return destination->fd >= 0;
}

static bool open_unnamed(struct destination *destination)
{
    FILE *file = tmpfile();
    destination->fd = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    if (file)
        fclose(file);
    return destination->fd >= 0;
}

/* Renaming cannot fail half-way, so it is used wherever it would lose nothing. */
static bool open_replacement(struct destination *destination, const struct stat *existing)
{
    struct stat link, own;
    destination->is_copied =
        lstat(destination->path, &link) == 0 && (S_ISLNK(link.st_mode) || link.st_nlink > 1);
    if (existing && access(destination->path, W_OK) != 0)
        return false;
    if (!open_beside(destination)) {
        destination->is_copied = true;
        return existing && open_unnamed(destination);
    }
    fchmod(destination->fd, existing ? existing->st_mode & 0777 : mode_of_new_files());
    destination->is_copied |=
        existing && (fstat(destination->fd, &own) != 0 || own.st_uid != existing->st_uid ||
                     own.st_gid != existing->st_gid);
    return true;
}

bool destination_open(struct destination *destination, const char *path)
{
    *destination = (struct destination){.fd = -1};
    struct stat status;
    bool is_standard_output = !path || strcmp(path, "-") == 0;
    bool exists = !is_standard_output && stat(path, &status) == 0;
    int named = is_standard_output ? STDOUT_FILENO : exists ? descriptor_named(path, &status) : -1;
    if (named >= 0 || (exists && !S_ISREG(status.st_mode))) {
        destination->fd = named >= 0 ? fcntl(named, F_DUPFD_CLOEXEC, 0)
                                     : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return destination->fd >= 0;
    }
    destination->path = xstrdup(path);
    return open_replacement(destination, exists ? &status : NULL);
}

/* Room is claimed first, so that a full disk leaves the old content as it was. */
static bool copy(int from, int to)
{
    off_t size = lseek(from, 0, SEEK_END), done = 0;
    if (size > 0 && fallocate(to, FALLOC_FL_KEEP_SIZE, 0, size) != 0 &&
        (errno == ENOSPC || errno == EDQUOT))
        return false;
    while (done < size)
        if (sendfile(to, from, &done, (size_t)(size - done)) <= 0)
            return false;
    return ftruncate(to, size) == 0;
}

static bool copy_into_place(const struct destination *destination)
{
    sigset_t before = cleanup_hold();
    int fd = open(destination->path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    bool copied = fd >= 0 && copy(destination->fd, fd);
    int failure = errno;
    if (fd >= 0 && close(fd) != 0)
        copied = false;
    else
        errno = failure;
    cleanup_release(&before);
    return copied;
}

bool destination_commit(struct destination *destination)
{
    if (destination->is_copied)
        return copy_into_place(destination);
    int closed = close(destination->fd);
    destination->fd = -1;
    return closed == 0 &&
           (!destination->temporary || rename(destination->temporary, destination->path) == 0);
}

void destination_close(struct destination *destination)
{
    if (destination->fd >= 0)
        close(destination->fd);
    if (destination->temporary) {
        unlink(destination->temporary);
        cleanup_set_file(NULL);
    }
    free(destination->temporary);
    free(destination->path);
    *destination = (struct destination){.fd = -1};
}
