#include "model/profile.h"

/* A merge of many files would otherwise bury the first warnings under the rest. */
enum { MOST_WARNINGS = 20 };

struct profile *profile_share(struct profile *profile)
{
    profile->references++;
    return profile;
}

static void origin_free(struct origin *origin)
{
    free(origin->format);
    free(origin->version);
    free(origin->incomplete);
    free(origin->no_default);
    for (size_t i = 0; i < origin->warnings.count; i++)
        free(origin->warnings.items[i]);
    array_free(&origin->warnings);
}

static void measure_free(struct measure *measure)
{
    metric_free(&measure->metric);
    for (struct column *column = measure->columns; column < measure->columns + SIDE_COUNT;
         column++) {
        free(column->self);
        free(column->graph);
        free(column->subtrees);
        free(column->functions);
    }
}

void profile_release(struct profile *profile)
{
    if (!profile || --profile->references)
        return;
    symbols_release(profile->symbols);
    origin_free(&profile->origin);
    free(profile->nodes);
    free(profile->ends);
    for (size_t i = 0; i < profile->measures.count; i++)
        measure_free(&profile->measures.items[i]);
    array_free(&profile->measures);
    details_free(&profile->details);
    details_free(&profile->function_details);
    free(profile->function_nodes);
    key_table_free(&profile->graph);
    array_free(&profile->graph_bounds);
    free(profile);
}

metric_id profile_find_metric(const struct profile *profile, const char *name)
{
    metric_id relative = NO_METRIC;
    size_t relatives = 0;
    for (metric_id id = 0; id < profile->measures.count; id++) {
        const struct metric *metric = profile_metric(profile, id);
        if (strcmp(metric->name, name) == 0)
            return id;
        if (strcmp(metric->family, name) == 0) {
            relative = id;
            relatives++;
        }
    }
    return relatives == 1 ? relative : NO_METRIC;
}

metric_id profile_choose_metric(const struct profile *profile, const char *name,
                                struct error *error)
{
    if (!name && profile->origin.no_default) {
        error_set(error, "%s", profile->origin.no_default);
        return NO_METRIC;
    }
    metric_id id = name ? profile_find_metric(profile, name) : profile->default_metric;
    if (id == NO_METRIC) {
        struct buffer names = {0};
        profile_list_metrics(profile, &names);
        error_set(error, "no metric '%s'; this profile has: %s", name, buffer_text(&names));
        buffer_free(&names);
    }
    return id;
}

void profile_list_metrics(const struct profile *profile, struct buffer *out)
{
    for (metric_id id = 0; id < profile->measures.count; id++)
        buffer_printf(out, "%s%s", id ? ", " : "", profile_metric(profile, id)->name);
}

metric_id profile_time_metric(const struct profile *profile, metric_id current)
{
    if (profile_metric(profile, current)->unit == UNIT_NANOSECONDS)
        return current;
    for (metric_id id = 0; id < profile->measures.count; id++)
        if (profile_metric(profile, id)->unit == UNIT_NANOSECONDS)
            return id;
    return NO_METRIC;
}

metric_id profile_calls_metric(const struct profile *profile)
{
    for (metric_id id = 0; id < profile->measures.count; id++)
        if (profile_metric(profile, id)->per_node)
            return id;
    return NO_METRIC;
}

metric_id profile_count_metric(const struct profile *profile)
{
    static const char *const names[] = {"count", "samples", "alloc-count"};
    metric_id id = profile_calls_metric(profile);
    for (size_t i = 0; i < ARRAY_LEN(names) && id == NO_METRIC; i++)
        id = profile_find_metric(profile, names[i]);
    return id;
}

bool profile_is_empty(const struct profile *profile)
{
    for (metric_id id = 0; id < profile->measures.count; id++)
        for (enum side side = 0; side < profile->side_count; side++)
            if (profile_column(profile, id, side)->self[ROOT_NODE])
                return false;
    return profile->node_count == 1;
}

/* Adds to a list joined by '+' the names of another that it lacks. */
static void join_names(char **list, const char *others)
{
    for (struct span rest = span_of(others); rest.size;) {
        struct span name = span_take_until(&rest, '+');
        bool known = false;
        for (struct span have = span_of(*list); have.size && !known;)
            known = span_equal(span_take_until(&have, '+'), name);
        if (known)
            continue;
        struct buffer joined = {0};
        if (*list)
            buffer_printf(&joined, "%s+", *list);
        buffer_add(&joined, name);
        free(*list);
        *list = buffer_release(&joined);
    }
}

void origin_merge(struct origin *into, const struct origin *other)
{
    join_names(&into->format, other->format);
    join_names(&into->version, other->version);
    if (!into->incomplete)
        into->incomplete = xstrdup(other->incomplete);
    for (size_t i = 0; i < other->warnings.count; i++)
        origin_warn(into, other->warnings.items[i]);
    into->containment |= other->containment;
    into->has_period |= other->has_period;
    into->estimate |= other->estimate;
    into->has_used_binaries |= other->has_used_binaries;
}

void origin_warn(struct origin *origin, const char *warning)
{
    for (size_t i = 0; i < origin->warnings.count; i++)
        if (strcmp(origin->warnings.items[i], warning) == 0)
            return;
    if (origin->warnings.count < MOST_WARNINGS)
        array_push(&origin->warnings, xstrdup(warning));
    else if (origin->warnings.count == MOST_WARNINGS)
        array_push(&origin->warnings, xstrdup("there are more warnings like these"));
}
