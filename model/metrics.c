#include "model/metrics.h"

struct metrics metrics_copy(const struct metrics *metrics)
{
    struct metrics copy = {.default_id = metrics->default_id,
                           .no_default = xstrdup(metrics->no_default)};
    for (metric_id id = 0; id < metrics->count; id++) {
        struct metric metric = metrics->items[id];
        metric.name = xstrdup(metric.name);
        metric.label = xstrdup(metric.label);
        metric.family = xstrdup(metric.family);
        array_push(&copy, metric);
    }
    return copy;
}

void metrics_free(struct metrics *metrics)
{
    for (metric_id id = 0; id < metrics->count; id++)
        metric_free(&metrics->items[id]);
    array_free(metrics);
    free(metrics->no_default);
}

metric_id metrics_find(const struct metrics *metrics, const char *name)
{
    metric_id relative = NO_METRIC;
    size_t relatives = 0;
    for (metric_id id = 0; id < metrics->count; id++) {
        if (strcmp(metrics->items[id].name, name) == 0)
            return id;
        if (strcmp(metrics->items[id].family, name) == 0) {
            relative = id;
            relatives++;
        }
    }
    return relatives == 1 ? relative : NO_METRIC;
}

metric_id metrics_choose(const struct metrics *metrics, const char *name, struct error *error)
{
    if (!name && metrics->no_default) {
        error_set(error, "%s", metrics->no_default);
        return NO_METRIC;
    }
    metric_id id = name ? metrics_find(metrics, name) : metrics->default_id;
    if (id == NO_METRIC) {
        struct buffer names = {0};
        metrics_list(metrics, &names);
        error_set(error, "no metric '%s'; this profile has: %s", name, buffer_text(&names));
        buffer_free(&names);
    }
    return id;
}

void metrics_list(const struct metrics *metrics, struct buffer *out)
{
    for (metric_id id = 0; id < metrics->count; id++)
        buffer_printf(out, "%s%s", id ? ", " : "", metrics->items[id].name);
}

metric_id metrics_time(const struct metrics *metrics, metric_id current)
{
    if (metrics->items[current].unit == UNIT_NANOSECONDS)
        return current;
    for (metric_id id = 0; id < metrics->count; id++)
        if (metrics->items[id].unit == UNIT_NANOSECONDS && !metrics->items[id].is_off_cpu)
            return id;
    return NO_METRIC;
}

metric_id metrics_calls(const struct metrics *metrics)
{
    for (metric_id id = 0; id < metrics->count; id++)
        if (metrics->items[id].per_node)
            return id;
    return NO_METRIC;
}

metric_id metrics_count(const struct metrics *metrics)
{
    metric_id calls = metrics_calls(metrics);
    for (metric_id id = 0; id < metrics->count && calls == NO_METRIC; id++)
        if (metrics->items[id].is_count)
            return id;
    return calls;
}
