/* What holds for every profile that loads. A broken promise aborts. */
#pragma once

#include "model/profile.h"

void require(bool holds, const char *promise);

void check_invariants(struct recording *recording);

/* A file that lives in memory, and a path that opens it. The caller closes it. */
struct memory_file {
    int fd;
    char path[32];
};

struct memory_file memory_file_new(struct span content);
