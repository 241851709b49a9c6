/* What a profile measures. */
#pragma once

#include "model/units.h"

typedef uint32_t metric_id;
#define NO_METRIC UINT32_MAX

/* A profile has the side NEW; a diff has both. */
enum side { SIDE_NEW, SIDE_OLD, SIDE_COUNT };

enum { METRIC_FRACTION_DIGITS = 6, METRIC_FRACTION_SCALE = 1000000 };

/* A metric as a loader describes it. Only the name is required. */
struct metric_spec {
    struct span name;
    enum unit unit;
    struct span label;    /* a unit of its own, such as "ms", for what is no time and no size */
    struct span family;   /* the name less modifiers, by which two files may share the metric */
    bool unit_unknown;    /* the file does not say what its numbers count */
    bool unweighted;      /* it counts the samples of an event, whose weights the file lacks */
    bool per_node;        /* it belongs to its node and does not add up along a stack, like calls */
    bool in_milliseconds; /* the file has no finer times, so none are shown to people */
    bool is_count;   /* it says how often something happened, so a count threshold can go by it */
    bool is_off_cpu; /* its samples are waits, in which a thread did not run */
};

struct metric {
    char *name, *label, *family; /* never NULL */
    enum unit unit;
    bool unit_unknown, unweighted, per_node, in_milliseconds, is_count, is_off_cpu;
    int64_t scale; /* stored values are this many times the real ones, for fractions and means */

    /* Of the selected samples, before any filter of stacks or threads, as stored values. */
    int64_t grand_total[SIDE_COUNT];
    /* How many samples the grand total was made of; 0 unless that is truly known. */
    int64_t sample_count[SIDE_COUNT];
    bool lost_untimed; /* a time range has left out cost that has no time */
};

struct metric metric_new(const struct metric_spec *spec);
struct metric_spec metric_spec_of(const struct metric *metric);
void metric_free(struct metric *metric);

/* Whether values of the two can be added or compared, as far as their units are known. */
bool metric_has_unit_of(const struct metric *metric, const struct metric_spec *other);

/* Says that a sum of the metric is past its limit, and returns false. */
bool metric_fail_overflow(const struct metric *metric, struct error *error);

/* Fails if a time range has left out some of its cost for having no time. */
bool metric_check_times(const struct metric *metric, struct error *error);

/* How many samples a part of a side's grand total stands for; 0 if that is not known. */
int64_t metric_samples_in(const struct metric *metric, enum side side, int64_t part);

/* "ns", "bytes", "count" or the metric's own label. */
const char *metric_unit_name(const struct metric *metric);

/* The real value of a stored one. */
static inline amount metric_amount(const struct metric *metric, int64_t stored)
{
    return (amount)stored / (amount)metric->scale;
}

/* Append a real value for people, with its unit, not yet made safe to show. */
void metric_add_readable(struct buffer *out, const struct metric *metric, amount value);
void metric_add_compact(struct buffer *out, const struct metric *metric, amount value);
