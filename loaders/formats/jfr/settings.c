#include "loaders/formats/jfr/settings.h"

#include "model/base/memory.h"
#include "model/base/number.h"

enum { DEFAULT_CPU_INTERVAL = 10000000, DEFAULT_WALL_INTERVAL = 50000000 };

static enum jfr_timer timer_named(struct span name)
{
    static const char *const cpu_timers[] = {"cpu", "cpu-clock", "itimer", "ctimer"};
    for (size_t i = 0; i < ARRAY_LEN(cpu_timers); i++)
        if (span_equal(name, span_of(cpu_timers[i])))
            return JFR_TIMER_CPU;
    return span_equal(name, SPAN("wall")) ? JFR_TIMER_WALL : JFR_TIMER_OTHER;
}

void jfr_settings_set(struct jfr_settings *settings, struct span name, struct span value)
{
    int64_t number;
    bool is_interval = parse_i64(value, &number) && number >= 0;
    if (span_equal(name, SPAN("event"))) {
        settings->timer = timer_named(value);
    } else if (span_equal(name, SPAN("interval")) && is_interval) {
        settings->interval = number;
    } else if (span_equal(name, SPAN("wall")) && is_interval) {
        settings->wall = number;
        settings->has_wall = true;
    } else {
        return;
    }
    settings->are_known = true;
}

int64_t jfr_cpu_interval(const struct jfr_settings *settings)
{
    if (settings->timer != JFR_TIMER_CPU)
        return 0;
    return settings->interval ? settings->interval : DEFAULT_CPU_INTERVAL;
}

int64_t jfr_wall_interval(const struct jfr_settings *settings)
{
    if (!settings->are_known)
        return 0;
    int64_t interval = settings->has_wall ? settings->wall : settings->interval;
    return interval ? interval : DEFAULT_WALL_INTERVAL;
}

bool jfr_is_wall_sample(const struct jfr_settings *settings, struct span state)
{
    return settings->timer == JFR_TIMER_WALL ||
           (settings->has_wall && !span_equal(state, SPAN("STATE_DEFAULT")));
}
