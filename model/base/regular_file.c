#include "model/base/regular_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { READ_BYTES = 256 << 10 };

/* Merely opening a device can have effects, so the path is checked before, as well as after. */
int regular_file_open(const char *path, struct stat *status, struct error *error)
{
    int fd = -1;
    bool failed = stat(path, status) != 0;
    if (!failed && S_ISREG(status->st_mode)) {
        fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
        failed = fd < 0 || fstat(fd, status) != 0;
    }
    if (!failed && S_ISREG(status->st_mode))
        return fd;
    error_set(error, "%s", failed ? strerror(errno) : "it is not a regular file");
    if (fd >= 0)
        close(fd);
    return -1;
}

bool regular_file_read(const char *path, struct buffer *content)
{
    struct stat status;
    struct error ignored;
    content->size = 0;
    int fd = regular_file_open(path, &status, &ignored);
    if (fd < 0)
        return false;
    ssize_t got;
    while ((got = read(fd, buffer_room(content, READ_BYTES), READ_BYTES)) > 0)
        content->size += (size_t)got;
    close(fd);
    return got == 0;
}
