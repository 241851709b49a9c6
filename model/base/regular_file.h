/* Opening a path that a profile names. It may be a FIFO or a device, which must be left alone. */
#pragma once

#include <sys/stat.h>

#include "model/base/error.h"

/* A descriptor for reading, or -1. A failure does not name the path. */
int regular_file_open(const char *path, struct stat *status, struct error *error);

/* Replaces `content` with all of the file, and says whether it could be read. */
bool regular_file_read(const char *path, struct buffer *content);
