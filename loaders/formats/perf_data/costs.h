/* What samples and waits cost. They are kept until their stacks are known. All zeros is none. */
#pragma once

#include "loaders/formats/perf_data/tasks.h"
#include "loaders/formats/perf_data/traces.h"

struct cost {
    int64_t time, value;
    trace_id trace; /* NO_TRACE for a wait whose stack is unknown */
    label_set labels;
    uint32_t attr; /* NO_ATTR for a wait */
};

/* How a thread last left the CPU. */
struct switch_out {
    trace_id next_trace; /* of the context-switch sample before the next switch */
    bool is_waiting;
    struct cost wait;
};

struct costs {
    ARRAY(struct cost) list;
    struct key_table counter_ids, counters; /* the second holds pairs of the first and a tid */
    ARRAY(uint64_t) counter_values;
    struct key_table tids;
    ARRAY(struct switch_out) switch_outs; /* by tid */
};

/* Adds a cost for the sample's event or, in leader sampling, for each event that has moved on. */
bool costs_add_sample(struct costs *costs, const struct header *header, const struct sample *sample,
                      trace_id trace, label_set labels, struct error *error);

/* A wait lasts from the first of these to the second. */
void costs_switch_out(struct costs *costs, const struct stamp *stamp, label_set labels);
void costs_switch_in(struct costs *costs, const struct stamp *stamp);

/* Gives the builder its metrics and samples. `nodes` is by trace. */
void costs_build(const struct costs *costs, const struct attrs *attrs, const node_id *nodes,
                 struct builder *builder);

void costs_free(struct costs *costs);
