/* A regular file, mapped into memory. Most of a DWARF recording is stack that is never looked at,
 * so this is much faster than reading it.
 *
 * If the file shrinks, the lost pages read as zeros instead of raising SIGBUS. Its bytes can also
 * change between two reads, so a check of one read says nothing about the next. */
#pragma once

#include "model/base/error.h"

struct mapped_file {
    struct span bytes;
    int fd; /* its own */
    struct guarded_range *guard;
};

/* Borrows the descriptor only for this call. The caller closes the file even after a failure. */
bool mapped_file_open(struct mapped_file *file, int fd, struct error *error);
void mapped_file_close(struct mapped_file *file);

/* Gives back the memory of the bytes before `offset`. They can still be read. */
void mapped_file_release(const struct mapped_file *file, size_t offset);

/* Fails if the file has shrunk since it was mapped. */
bool mapped_file_check(const struct mapped_file *file, struct error *error);
