/* The stacks of a recording. A trace is the stack of one sample record: other threads walk it while
 * the recording is read on, and equal ones are then stored once. */
#pragma once

#include "loaders/formats/perf_data/walker.h"

typedef uint32_t trace_id;
#define NO_TRACE UINT32_MAX

struct traces;

/* Borrows the context. The recording's `size` decides whether to use threads. */
struct traces *traces_new(struct walk_context *context, uint64_t size);
void traces_free(struct traces *traces);

/* A trace that must later be given its stack. */
trace_id traces_reserve(struct traces *traces);

/* Shares the spaces of the capture. Its spans must stay valid until traces_wait(), or lie in
 * memory that traces_adopt() gets next. */
void traces_capture(struct traces *traces, trace_id trace, const struct stack_capture *capture);

/* Frees the memory once the captures so far have been walked. It may be NULL. */
void traces_adopt(struct traces *traces, char *memory);

/* After the last capture: waits until all have been walked. */
void traces_wait(struct traces *traces);

/* Names the stacks, adds them to the builder, and warns of missing names and callers. Returns the
 * node of each trace, for the caller to free. */
node_id *traces_build(struct traces *traces, struct load *load);
