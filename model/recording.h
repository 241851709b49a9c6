/* The one model that every format is read into: stacks, and samples that point to them. A builder
 * makes it; after that it is read-only and may be shared. Selecting from it gives a profile. */
#pragma once

#include "model/details.h"
#include "model/graph.h"
#include "model/origin.h"
#include "model/samples.h"

/* The samples that one input gave. */
struct run {
    sample_id first, end;
    label_set labels; /* those that all its samples have */
    int64_t start_time,
        end_time;        /* of its first and last sample or event; NO_TIME if it has none */
    struct graph *graph; /* NULL unless the input is a call graph */
};

enum { WHOLE_RECORDING = 0 }; /* as the owner of a detail */

struct recording {
    struct symbols *symbols;
    struct origin origin;
    struct metrics metrics; /* the magnitudes of a metric on one side sum to less than 2^63 */
    struct stacks stacks;
    struct labels labels;
    struct samples samples;
    sample_id *first_samples;      /* by label set; NO_SAMPLE if no sample has it */
    struct sample_period *periods; /* of each SAMPLES_IN_A_PERIOD in turn; NULL without times */
    ARRAY(struct run) runs;
    struct details details; /* by sample, plus one */
    bool has_old_side;      /* it is a diff, whose OLD samples have LABEL_BASE */
    frame_id no_value;      /* the group of the samples that lack a label */
    _Atomic unsigned references;
};

struct recording *recording_share(struct recording *recording);
void recording_release(struct recording *recording);

/* Whether there is no stack, and no cost without one. */
bool recording_is_empty(const struct recording *recording);

/* The first value of this key in a set, or NO_FRAME. */
static inline frame_id recording_label(const struct recording *recording, label_set set,
                                       struct span key)
{
    return label_find(labels_of(&recording->labels, set), recording->symbols, key);
}

static inline enum side recording_side_of(const struct recording *recording, label_set set)
{
    return recording_label(recording, set, SPAN(LABEL_BASE)) ? SIDE_OLD : SIDE_NEW;
}

struct label_keys {
    ARRAY(struct span) list;
};

/* The keys of the labels that are shown, in alphabetical order. The caller frees the list. */
struct label_keys recording_label_keys(const struct recording *recording);

/* Its input, as messages call it. */
static inline const char *run_name(const struct recording *recording, const struct run *run)
{
    return frame_name(recording->symbols,
                      recording_label(recording, run->labels, SPAN(LABEL_INPUT)))
        .data;
}

static inline bool run_has_times(const struct run *run)
{
    return run->start_time != NO_TIME;
}

static inline int64_t run_duration(const struct run *run)
{
    return run->end_time - run->start_time;
}
