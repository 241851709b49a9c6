/* A speedscope file as it was read. The frames and a profile's unit may come after all that refers
 * to them, so frames are held as numbers and values as text. */
#pragma once

#include "loaders/event_log.h"

struct speedscope_unit {
    const char *name, *metric;
    enum unit unit;
    int shift; /* the digits by which it differs from the metric's unit */
};

struct speedscope_profile {
    struct position position;
    string_id name;
    const struct speedscope_unit *unit;
    bool is_evented;

    struct key_table stacks; /* pairs of the caller's stack, or NO_KEY, and a frame's number */
    ARRAY(uint32_t) samples; /* stacks; NO_KEY for the empty one */
    struct event_log event_log;

    struct buffer values; /* the weights, or the times of the events, each ended by a space */
    size_t value_count;
    bool has_fractions;
    struct buffer start_value, end_value;
};

struct speedscope {
    ARRAY(frame_id) frames;
    ARRAY(struct speedscope_profile) profiles;
    size_t frames_needed; /* one more than the highest number used */
    struct position highest_use;
    bool is_cut, is_sampled;
};

bool speedscope_build(struct speedscope *document, struct load *load);
