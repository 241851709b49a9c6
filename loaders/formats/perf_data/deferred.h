/* Samples in the kernel whose user frames come later, in a record of their own. All zeros is none.
 */
#pragma once

#include "loaders/formats/perf_data/traces.h"

struct deferred_trace {
    trace_id trace;
    uint64_t cookie;
    struct stack_capture capture;
    char *memory; /* that its spans point into, or NULL */
};

struct deferred_list {
    ARRAY(struct deferred_trace) traces;
};

struct deferred {
    struct key_table tids;
    ARRAY(struct deferred_list) lists; /* by tid */
};

/* Shares the spaces of the capture, and takes the memory over. */
void deferred_hold(struct deferred *deferred, uint32_t tid, struct deferred_trace trace);

/* Submits a thread's traces. Those with the cookie get the chain, whose addresses are in
 * `user_space`, and the others stay without user frames. */
void deferred_complete(struct deferred *deferred, struct traces *traces, uint32_t tid,
                       uint64_t cookie, struct span chain, struct address_space *user_space);

/* Submits the remaining traces without user frames, and frees `deferred`. */
void deferred_finish(struct deferred *deferred, struct traces *traces);
