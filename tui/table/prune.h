/* Leaving the least telling parts out of a name from C++, Rust, Java, Go and their like. */
#pragma once

#include "model/base/buffer.h"

/* From the mildest on. Each also leaves out what those before it do. */
enum pruning {
    PRUNE_NOTHING,
    PRUNE_PARAMETERS,      /* and a template's return type and usual default arguments */
    PRUNE_INNER_SCOPES,    /* "std::" within template arguments */
    PRUNE_OUTER_SCOPES,    /* all but the class and the function */
    PRUNE_DEEP_ARGUMENTS,  /* templates below the second level */
    PRUNE_INNER_ARGUMENTS, /* below the first */
    PRUNE_LATER_ARGUMENTS, /* all but the first argument */
    PRUNE_BRACKETS,        /* with all that is in them; and Java's outer classes */
    PRUNE_CLASS,
    PRUNING_COUNT,
};

/* Replaces the text of `out`. */
void prune_name(struct buffer *out, struct span name, enum pruning pruning, const char *ellipsis);
