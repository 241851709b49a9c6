#include "model/base/source_file.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/memory.h"
#include "model/base/number.h"
#include "model/base/regular_file.h"

enum { MOST_MIB = 32 };

static char *resolve_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
}

static char *find_in_folder(const char *folder, char *recorded)
{
    struct buffer path = {0};
    char *found = NULL;
    for (const char *rest = recorded; rest && !found; rest = strchr(rest + 1, '/')) {
        path.size = 0;
        buffer_printf(&path, "%s/%s", folder, rest);
        found = resolve_regular(buffer_text(&path));
    }
    buffer_free(&path);
    return found;
}

void percent_decode(struct buffer *out, struct span text)
{
    while (text.size) {
        uint64_t byte;
        bool is_escape = text.size >= 3 && text.data[0] == '%' &&
                         parse_hex(span_first(span_skip(text, 1), 2), &byte);
        buffer_add_char(out, (char)(is_escape ? byte : (uint8_t)text.data[0]));
        text = span_skip(text, is_escape ? 3 : 1);
    }
}

/* JavaScript engines name a file by its URL. */
static char *path_of(struct span name)
{
    struct buffer path = {0};
    (span_take_prefix(&name, SPAN("file://")) ? percent_decode : buffer_add)(&path, name);
    return buffer_release(&path);
}

char *source_file_find(const char *recorded, const char *const *folders, size_t folder_count)
{
    struct span name = span_of(recorded);
    if (!name.size || name.size >= PATH_MAX)
        return NULL;
    char *path = path_of(name), *with_slashes = xstrdup(path), *found = NULL;
    for (char *backslash = with_slashes; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    for (size_t i = 0; i < folder_count && !found; i++)
        found = find_in_folder(folders[i], with_slashes);
    found = found ? found : resolve_regular(path);
    free(with_slashes);
    free(path);
    return found;
}

static bool read_regular(int fd, off_t size, int most_mib, struct buffer *content,
                         struct error *error)
{
    if (size > (off_t)most_mib << 20)
        return error_set(error, "is past the limit of %d MiB for a source file", most_mib);
    for (size_t left = (size_t)size; left;) {
        ssize_t got = read(fd, buffer_room(content, left), left);
        if (got <= 0)
            return got == 0 || error_set(error, "%s", strerror(errno));
        content->size += (size_t)got;
        left -= (size_t)got;
    }
    return true;
}

bool source_file_read_up_to(const char *path, int most_mib, struct buffer *content,
                            struct error *error)
{
    struct stat status;
    int fd = regular_file_open(path, &status, error);
    bool is_read = fd >= 0 && read_regular(fd, status.st_size, most_mib, content, error);
    if (fd >= 0)
        close(fd);
    return is_read || error_in_file(error, path);
}

bool source_file_read(const char *path, struct buffer *content, struct error *error)
{
    return source_file_read_up_to(path, MOST_MIB, content, error);
}
