#include "loaders/perf/events.h"

#define SAMPLES "samples"

static bool is_modifiers(struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!span_find(SPAN("ukhIGHpPSDWebR"), text.data[i]))
            return false;
    return true;
}

/* "cycles:u" and "cycles/period=9/u" are both cycles, but "cpu/event=0x3c/" is not "cpu". */
static struct span event_family(struct span event)
{
    const char *colon = span_find_last(event, ':');
    if (colon && is_modifiers(span_between(colon + 1, span_end(event))))
        event = span_between(event.data, colon);
    const char *slash = span_find_last(event, '/');
    if (!slash || !is_modifiers(span_between(slash + 1, span_end(event))))
        return event;
    struct span terms = event;
    struct span name = span_take_until(&terms, '/');
    bool only_samples_otherwise = span_starts_with(terms, SPAN("period=")) ||
                                  span_starts_with(terms, SPAN("freq=")) ||
                                  span_starts_with(terms, SPAN("call-graph="));
    if (only_samples_otherwise && !span_search(terms, SPAN("event=")))
        return name;
    return span_between(event.data, slash + 1);
}

static bool is_clock(struct span family)
{
    struct span name = span_take_until(&family, '/');
    return span_equal(name, SPAN("cpu-clock")) || span_equal(name, SPAN("task-clock"));
}

metric_id perf_samples_metric(struct builder *builder)
{
    return builder_metric(builder, &(struct metric_spec){.name = SPAN(SAMPLES)});
}

metric_id perf_event_metric(struct builder *builder, const struct perf_header *header)
{
    bool has_period = header->period.size > 0;
    if ((!header->event.size && !has_period) || span_equal(header->event, SPAN(SAMPLES)))
        return NO_METRIC;
    struct metric_spec spec = {.name = header->event.size ? header->event : SPAN("period")};
    spec.family = event_family(spec.name);
    if (has_period && is_clock(spec.family))
        spec.unit = UNIT_NANOSECONDS;
    return builder_metric(builder, &spec);
}

void perf_choose_default_metric(struct builder *builder)
{
    int64_t most = 0;
    for (metric_id id = perf_samples_metric(builder) + 1; id < builder->profile->measures.count;
         id++) {
        int64_t count = profile_metric(builder->profile, id)->sample_count[SIDE_NEW];
        if (count > most) {
            most = count;
            builder_set_default_metric(builder, id);
        }
    }
}
