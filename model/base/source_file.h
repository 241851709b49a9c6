/* Finding and reading the source files that a profile names. Only regular files are touched. */
#pragma once

#include "model/base/error.h"

/* The absolute path, for the caller to free, or NULL. In each folder the recorded path is tried
 * with fewer and fewer of its leading parts; then it is tried as it is. */
char *source_file_find(const char *recorded, const char *const *folders, size_t folder_count);

bool source_file_read(const char *path, struct buffer *content, struct error *error);
bool source_file_read_up_to(const char *path, int most_mib, struct buffer *content,
                            struct error *error);

/* Appends a part of a URL, in which a space is "%20", as the bytes that it stands for. */
void percent_decode(struct buffer *out, struct span text);
