/* The instructions of a function with their costs, between the lines that they were made from. */
#pragma once

#include "tui/annotate/annotation.h"

/* A function that has clones, or was inlined, has code in several symbols: the heaviest come first.
 * Fails if there is none to show, and says why. */
bool annotate_instructions(struct annotator *annotator, struct annotation *annotation,
                           struct error *error);

/* Closes the binary that an annotator has left open for the next function. NULL is none. */
void code_cache_free(struct code_cache *cache);
