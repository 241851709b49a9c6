/* The strings, code addresses and stacks that a heaptrack file defines. Each is numbered from 1,
 * and 0 stands for none. The caller checks that a number is below the count of its array. */
#pragma once

#include "loaders/formats/heaptrack/heap.h"
#include "loaders/formats/heaptrack/suppressions.h"
#include "model/base/key_table.h"

struct code_string {
    string_id text;
    bool is_suppressed;
};

/* One function at an address, by the numbers of its strings. */
struct code_place {
    size_t function, file;
    uint32_t line;
};

struct code_address {
    size_t first_frame, frame_count; /* the outermost first */
    bool is_suppressed;
};

struct code {
    struct builder *builder;
    struct suppressions suppressions;
    ARRAY(struct code_string) strings;
    ARRAY(struct code_address) addresses;
    ARRAY(frame_id) frames;
    ARRAY(struct heap_stack) stacks;
    struct key_table symbols;      /* (module, name) of the functions that are not inlined */
    ARRAY(string_id) symbol_files; /* the first file that each was seen in */
    struct buffer scratch;
};

struct code code_new(struct builder *builder);
void code_free(struct code *code);

/* The suppressions so far apply to it. */
void code_add_string(struct code *code, struct span text);

/* There is at least one place: the innermost inlined function first, and the real one last. */
void code_add_address(struct code *code, size_t module, const struct code_place *places,
                      size_t count);

void code_add_stack(struct code *code, size_t address, size_t parent);
