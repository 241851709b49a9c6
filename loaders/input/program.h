/* The output of a program as a source. */
#pragma once

#include "loaders/input/source.h"

struct program {
    const char *const *arguments; /* from its name, which is looked for in PATH, up to a NULL */
    int input;                    /* a descriptor for its standard input, or -1 for none */

    /* Optional. Whether this line of its standard error says that the output lacks data. */
    bool (*reports_loss)(struct span line);
    const char *const *variables; /* optional: "NAME=VALUE" up to a NULL */
};

/* Starts the program, with no shell. Returns NULL and sets errno if it cannot. Should it fail or
 * print nothing, the source ends with what it wrote to standard error. Closing the source kills it.
 */
struct source *source_from_program(const struct program *program, struct progress *progress);
