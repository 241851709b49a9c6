/* The file that -o names. It changes only once all of the output is there, and stays the same file:
 * links to it, its owner and its mode are kept. */
#pragma once

#include <stdbool.h>

struct destination {
    int fd;          /* what to write to */
    char *path;      /* NULL if `fd` is the destination itself, such as a pipe or a device */
    char *temporary; /* the name of `fd`, if it has one */
    bool is_copied;  /* else the temporary file takes the place of the path */
};

/* These return false and set errno if they fail. The caller closes it in any case. */
bool destination_open(struct destination *destination, const char *path);
bool destination_commit(struct destination *destination);

void destination_close(struct destination *destination);

/* Whether the two paths name one regular file. "-" is standard input. */
bool destination_is(const char *path, const char *input);
