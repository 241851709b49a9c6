/* One XHProf run, whichever container it comes in: a map from "PARENT==>CHILD" to counters. */
#pragma once

#include "model/call_graph/call_graph.h"

enum { XHPROF_COUNTER_COUNT = 5, NO_COUNTER = -1 };

struct xhprof_counter {
    const char *key, *metric;
    enum unit unit;
};

extern const struct xhprof_counter xhprof_counters[XHPROF_COUNTER_COUNT];

/* All zeros but for the graph's builder is a start. */
struct xhprof_run {
    struct call_graph graph;
    bool has_metric[XHPROF_COUNTER_COUNT];
    metric_id metrics[XHPROF_COUNTER_COUNT];
    ARRAY(bool) is_measured; /* by vertex: whether an entry gives its inclusive cost */

    /* The entry being read. */
    vertex_id callee;
    call_id call; /* NO_KEY for a root */
};

/* The counter of this name, or NO_COUNTER if it is one that gives no metric. */
int xhprof_counter_named(struct span name);

/* Whether the name is of a counter that every run has. */
bool xhprof_is_basic_counter(struct span name);

void xhprof_start_entry(struct xhprof_run *run, struct span key);

/* Adds a counter of the entry; false if it overflows, and the builder then has the reason. */
bool xhprof_add(struct xhprof_run *run, int counter, int64_t value);

/* Gives the builder the profile. */
void xhprof_build(struct xhprof_run *run);

void xhprof_free(struct xhprof_run *run);
