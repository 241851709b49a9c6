/* A program of the user's that turns some kind of file into one that ncprof reads. */
#pragma once

#include <stddef.h>

/* In an argument, stands for the path of the file. */
#define CONVERTER_PLACEHOLDER "{}"

struct converter {
    const char *match;      /* a glob */
    const char *const *run; /* the program and its arguments, then NULL */
};

struct converter_list {
    const struct converter *items;
    size_t count;
};
