/* Finding and reading the source files that a profile names. Only regular files are touched. */
#pragma once

#include "config/settings.h"

/* The absolute path, for the caller to free, or NULL. In each folder the recorded path is tried
 * with fewer and fewer of its leading parts; then it is tried as it is. */
char *source_file_find(const char *recorded, struct text_list folders);

bool source_file_read(const char *path, struct buffer *content, struct error *error);
