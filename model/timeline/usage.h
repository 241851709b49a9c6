/* What a set of samples adds up to, as one bar of the strip or of a lane shows it. */
#pragma once

#include "model/timeline/timeline.h"

struct usage {
    double running; /* stored values of the timeline's metric */
    double off_cpu; /* nanoseconds */
};

struct activity_cell {
    struct usage all, marked; /* idle time counts only in `marked` */
    double lead;              /* of the hottest function over the others */
    function_id hottest; /* the one with over half the self cost, if any has; else one that ran */
    bool has_samples;
};

static inline struct usage usage_of(const struct stretch *stretch, double share)
{
    return stretch->is_off_cpu ? (struct usage){.off_cpu = share * (double)stretch->time.duration}
                               : (struct usage){.running = share * (double)stretch->value};
}

static inline void usage_add(struct usage *sum, struct usage usage)
{
    sum->running += usage.running;
    sum->off_cpu += usage.off_cpu;
}

/* Boyer and Moore's majority vote, with weights. It needs no table of functions for each cell. */
static inline void cell_vote(struct activity_cell *cell, function_id function, double weight)
{
    cell->lead += cell->hottest == function ? weight : -weight;
    if (cell->lead < 0) {
        cell->hottest = function;
        cell->lead = -cell->lead;
    }
}

/* Leaves what is marked alone. With no votes, the sample's function is usually not looked up. */
static inline void cell_add_sample(struct activity_cell *cell, const struct timeline *timeline,
                                   node_id node, struct usage usage, double votes)
{
    cell->has_samples = true;
    if (timeline_is_idle(timeline, node))
        return;
    usage_add(&cell->all, usage);
    if (votes > 0 || !cell->hottest)
        cell_vote(cell, node_function(timeline->profile, node), usage.running * MAX(votes, 1));
}

static inline void cell_add_cell(struct activity_cell *cell, const struct activity_cell *other)
{
    usage_add(&cell->all, other->all);
    usage_add(&cell->marked, other->marked);
    cell_vote(cell, other->hottest, other->lead);
    cell->has_samples |= other->has_samples;
}

/* Finding a sample's function is slow, and a few votes are enough to choose a cell's colour. So
 * only one sample in 2^result votes. */
static inline unsigned thinning_for(double samples_in_a_cell)
{
    enum { VOTES_FOR_A_CELL = 8, MOST_THINNING = 7 };
    unsigned thinning = 0;
    while (thinning < MOST_THINNING && samples_in_a_cell >= VOTES_FOR_A_CELL << (thinning + 1))
        thinning++;
    return thinning;
}

/* Threads take turns in a pattern, so every Nth sample would not be a fair choice. */
static inline double votes_of(sample_id sample, unsigned thinning)
{
    const uint32_t golden_ratio = 0x9e3779b9;
    return sample * golden_ratio <= UINT32_MAX >> thinning ? 1U << thinning : 0;
}
