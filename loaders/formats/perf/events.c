#include "loaders/formats/perf/events.h"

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
    return span_equal(name, SPAN("cpu-clock")) || span_equal(name, SPAN("task-clock")) ||
           span_equal(name, SPAN("offcpu-time"));
}

static bool is_core_type(struct span unit)
{
    static const char *const prefixes[] = {"cpu_", "armv8_", "armv9_", "apple_"};
    for (size_t i = 0; i < ARRAY_LEN(prefixes); i++)
        if (span_starts_with(unit, span_of(prefixes[i])))
            return true;
    return false;
}

/* "cpu_atom/cycles/u" and "cpu_atom/cycles:u/" are one event on one type of core. A raw event
 * means something else on each. */
static bool split_hybrid(struct span event, struct span *core, struct span *name,
                         struct span *modifiers)
{
    *core = span_take_until(&event, '/');
    struct span inside = span_take_until(&event, '/');
    inside = span_take_until(&inside, ',');
    *name = span_take_until(&inside, ':');
    *modifiers = inside.size ? inside : event;
    span_take_prefix(modifiers, SPAN(":"));
    return is_core_type(*core) && name->size && !span_find(*name, '=') && is_modifiers(*modifiers);
}

static metric_id sum_of_cores(struct builder *builder, struct metric_spec spec,
                              struct span modifiers)
{
    struct buffer name = {0};
    buffer_add(&name, spec.family);
    for (const char *level = "ukh"; *level; level++)
        if (span_find(modifiers, *level))
            buffer_printf(&name, "%s%c", name.size == spec.family.size ? ":" : "", *level);
    spec.name = buffer_span(&name);
    metric_id metric = builder_metric(builder, &spec);
    buffer_free(&name);
    return metric;
}

struct perf_metrics perf_event_metrics(struct builder *builder, struct span event, bool has_period)
{
    struct perf_metrics metrics = {NO_METRIC, NO_METRIC};
    if ((!event.size && !has_period) || span_equal(event, SPAN(SAMPLES)))
        return metrics;
    struct metric_spec spec = {.name = event.size ? event : SPAN("period"),
                               .unweighted = !has_period};
    struct buffer family = {0};
    struct span core, modifiers;
    if (split_hybrid(event, &core, &spec.family, &modifiers)) {
        metrics.all_cores = sum_of_cores(builder, spec, modifiers);
        buffer_printf(&family, "%.*s/%.*s/", SPAN_ARG(core), SPAN_ARG(spec.family));
    }
    spec.family = family.size ? buffer_span(&family) : event_family(spec.name);
    if (has_period && is_clock(spec.family))
        spec.unit = UNIT_NANOSECONDS;
    metrics.event = builder_metric(builder, &spec);
    buffer_free(&family);
    return metrics;
}

void perf_choose_default_metric(struct builder *builder)
{
    int64_t most = 0;
    for (metric_id id = builder_samples_metric(builder) + 1; id < builder_metrics(builder)->count;
         id++) {
        int64_t count = builder_metrics(builder)->items[id].sample_count[SIDE_NEW];
        if (count > most) {
            most = count;
            builder_set_default_metric(builder, id);
        }
    }
}
