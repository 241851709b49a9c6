/* A range of time as users type it: "1.5s..3s", "25%..", "..200ms". */
#pragma once

#include "model/scope.h"

/* Each end is a time since the start of an input, or a share of its duration. All zeros is no
 * range. */
struct time_range {
    bool is_set;
    struct quantity from, to;
    bool has_to;
};

bool time_range_parse(struct span text, struct time_range *range, struct error *error);

/* Appends a text that parses to the same range. */
void time_range_describe(struct buffer *out, const struct time_range *range);

/* Appends a time exactly, in the largest unit that it reaches: "1.25s". */
void time_range_add_moment(struct buffer *out, int64_t time);

/* The range between two times of a run that lasts `duration`. */
struct time_range time_range_between(int64_t from, int64_t to, int64_t duration);

/* What the range, set or not, holds of such a run: at least a nanosecond. */
struct interval time_range_interval(const struct time_range *range, int64_t duration);

bool time_range_equals(const struct time_range *a, const struct time_range *b);

/* The range in a run that has times. The windows of adjoining ranges share no sample. */
struct window time_range_window(const struct time_range *range, const struct run *run);
