/* The few settings of a recording that say what a sample stands for. No other setting is kept. */
#pragma once

#include <stdint.h>

#include "model/base/span.h"

/* What async-profiler's timer was started with. */
enum jfr_timer { JFR_TIMER_OTHER, JFR_TIMER_CPU, JFR_TIMER_WALL };

/* async-profiler's settings. All zeros is none, as in the JDK's own chunks. */
struct jfr_settings {
    bool are_known;
    enum jfr_timer timer;
    bool has_wall; /* there is a wall clock besides the timer */
    int64_t interval, wall;
};

/* Takes note of one of async-profiler's settings. */
void jfr_settings_set(struct jfr_settings *settings, struct span name, struct span value);

/* The nanoseconds that a sample stands for, or 0 if that is not known. */
int64_t jfr_cpu_interval(const struct jfr_settings *settings);
int64_t jfr_wall_interval(const struct jfr_settings *settings);

/* Whether an execution sample in this thread state was really taken by the wall clock. */
bool jfr_is_wall_sample(const struct jfr_settings *settings, struct span state);
