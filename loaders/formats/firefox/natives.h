/* The frames that a file gives only as a library and an address, as samply's are. They are named
 * from the binary, else from the sidecar, else after the library. */
#pragma once

#include "loaders/formats/firefox/document.h"

struct natives;

/* On failure fills in the load's error and returns NULL. */
struct natives *natives_new(struct load *load);
void natives_free(struct natives *natives);

/* Returns a number for the frame. The library must outlive the natives. */
uint32_t natives_add(struct natives *natives, const struct library *library, uint64_t address);

/* Finds the names of all the frames that were added. */
void natives_resolve(struct natives *natives);

/* Adds the frame below `parent`, with those that were inlined there, and returns the innermost. */
node_id natives_child(struct natives *natives, node_id parent, uint32_t number);

/* Whether any frame lacks a name that a binary could give, so that counting is of use. */
bool natives_may_lack_names(const struct natives *natives);

/* A stack whose leaf comes first, with NO_KEY for the frames that the file names. */
void natives_count_stack(struct natives *natives, const uint32_t *stack, size_t depth,
                         uint64_t samples);

/* Warns of the names that the counted stacks lack. */
void natives_report(struct natives *natives);

/* For a frame that the file names: its address in the binary's symbol table, or 0 if that binary
 * is not found. */
uint64_t natives_address(struct natives *natives, const struct library *library, uint64_t address);
