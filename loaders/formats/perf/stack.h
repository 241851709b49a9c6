/* The frames of one sample, which come leaf first, and the way from their text to a node. */
#pragma once

#include "loaders/formats/perf/line.h"
#include "loaders/formats/perf/places.h"
#include "model/builder/builder.h"

/* Ids in the stack's table of texts, where 0 is the empty text. */
struct perf_step {
    uint32_t text;
    uint32_t source;  /* the source line below it */
    uint32_t host;    /* for an inlined function, the frame that it was inlined into */
    uint32_t address; /* for one that has no host, if it is noted: see PERF_ADDRESS_SHIFT */
};

struct perf_text {
    frame_id frame; /* once it is known: that of a step with no source and no host */
    bool has_module;
    struct perf_extent extent; /* if addresses are noted */
};

/* All zeros but for the builder is an empty stack. */
struct perf_stack {
    struct builder *builder;
    bool notes_addresses; /* which only inlined frames need */
    ARRAY(struct perf_step) steps;

    size_t inlined_count; /* steps at the end that lack a module and share this address */
    uint64_t inlined_address;

    struct string_table texts;
    ARRAY(struct perf_text) known; /* by text */
    struct string_table detailed_steps;
    ARRAY(frame_id) detailed_frames;
    struct buffer name;
};

void perf_stack_clear(struct perf_stack *stack);

/* Adds from one to STRING_BATCH frames, each the caller of the one before. */
void perf_stack_add(struct perf_stack *stack, const struct perf_frame_line *frames, size_t count);

/* Gives the frame added last its source line. */
void perf_stack_add_source(struct perf_stack *stack, struct span line);

/* The node that the stack leads to. */
node_id perf_stack_walk(struct perf_stack *stack);

/* Adds where the frames of each module were seen. */
void perf_stack_report_extents(const struct perf_stack *stack, struct perf_extents *extents);

void perf_stack_free(struct perf_stack *stack);
