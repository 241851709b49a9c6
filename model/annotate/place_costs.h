/* What each line, or each instruction, of some functions costs. */
#pragma once

#include "model/profile.h"

/* The part of a profile to count. It must not have been deduplicated. */
struct site_scope {
    struct profile *profile;
    bool *within; /* by node: which whole subtrees count; NULL is all */
};

struct place_cost {
    function_id function;
    string_id file;
    uint32_t line;                /* 0 for what has none */
    uint64_t address;             /* likewise */
    struct cost cost[SIDE_COUNT]; /* stored values; a total counts each stack once */
    bool is_bound;                /* the total is only the most that a cycle of calls allows */
    function_id callee;           /* the heaviest call from here, or NO_FUNCTION */
    uint64_t callee_weight;
};

/* In order of function, file, line and address. */
struct place_costs {
    ARRAY(struct place_cost) list;
};

/* `functions` says by function which to count. */
struct place_costs line_costs_new(struct site_scope scope, metric_id metric, const bool *functions);

/* The self cost of an instruction includes that of the functions that were inlined there. */
struct place_costs address_costs_new(struct site_scope scope, metric_id metric,
                                     function_id function);

struct place_range {
    const struct place_cost *items;
    size_t count;
};

struct place_range place_costs_of(const struct place_costs *costs, function_id function);

void costs_add(struct cost sums[SIDE_COUNT], const struct cost more[SIDE_COUNT]);

/* Orders as strcmp does: by the total, and in a diff by the change in it. Self cost decides a tie.
 */
int costs_hottest_first(const struct cost a[SIDE_COUNT], const struct cost b[SIDE_COUNT]);

void site_scope_free(struct site_scope *scope);
