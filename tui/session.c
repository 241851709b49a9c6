#include "tui/session.h"

#include "model/filter/zoom.h"

static struct profile *load_files(const struct settings *settings, struct text_list files,
                                  bool is_diff, struct progress *progress, struct error *error)
{
    struct renames renames;
    struct load_options options = {
        .loader = settings->loader,
        .metric = settings->metric,
        .period = settings->period,
        .binaries = settings->binaries.items,
        .binary_count = settings->binaries.count,
        .converters = settings->converters,
        .renames = settings->renames.count ? &renames : NULL,
        .progress = progress,
    };
    struct profile *profile = NULL;
    if (renames_compile(&renames, settings->renames.items, settings->renames.count, error))
        profile = is_diff ? profile_load_diff(files.items[0], files.items[1], &options, error)
                          : profile_load_merged(files.items, files.count, &options, error);
    renames_free(&renames);
    return profile;
}

struct profile *session_load(const struct settings *settings, struct progress *progress,
                             struct error *error)
{
    struct profile *profile =
        load_files(settings, settings->files, settings->diff, progress, error);
    if (!profile || profile->origin.has_used_binaries ||
        !settings_demands(settings, SETTING_BINARY) || !settings->binaries.count)
        return profile;
    error_set(error,
              "--binary names the addresses in MemProf's profiles and Hermes's native calls; "
              "%s has no use for it",
              profile->origin.format);
    profile_release(profile);
    return NULL;
}

struct profile *session_load_one(const struct settings *settings, const char *path,
                                 struct error *error)
{
    struct settings alone = *settings;
    alone.files = (struct text_list){&path, 1};
    alone.diff = false;
    return session_load(&alone, NULL, error);
}

bool session_same_load(const struct settings *a, const struct settings *b)
{
    return a->renames.items == b->renames.items;
}

bool session_merges_threads(const struct settings *settings, const struct profile *loaded)
{
    return settings_has(settings, SETTING_MERGE_THREADS) ? settings->merge_threads
                                                         : profile_is_diff(loaded);
}

struct profile *session_filter(const struct settings *settings, struct profile *loaded,
                               const struct progress *progress, struct buffer *unmatched,
                               struct error *error)
{
    struct projection projection = {
        .thread = settings->thread,
        .recursion = settings->recursion,
        .dedup = settings->dedup,
        .merge_threads = session_merges_threads(settings, loaded),
        .drops_idle = settings_ask_for_gate(settings),
    };
    struct filter *filters = settings_filters(settings, &projection.filter_count);
    projection.filters = filters;
    struct profile *projected = profile_project(loaded, &projection, progress, unmatched, error);
    free(filters);
    return projected;
}

struct profile *session_project(const struct settings *settings, struct profile *loaded,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error)
{
    struct profile *filtered = session_filter(settings, loaded, progress, unmatched, error);
    if (!filtered || !settings->zoom)
        return filtered;
    node_id top = zoom_find(filtered, settings->zoom, error);
    struct profile *zoomed = top == NO_NODE ? NULL : zoom_into(filtered, top, error);
    profile_release(filtered);
    return zoomed;
}

/* Lists and texts never change once made, so equal pointers mean equal contents. */
bool session_same_projection(const struct settings *a, const struct settings *b)
{
    for (enum filter_kind kind = 0; kind < FILTER_KIND_COUNT; kind++)
        if (a->patterns[kind].items != b->patterns[kind].items)
            return false;
    return a->later_filters.items == b->later_filters.items && a->thread == b->thread &&
           a->recursion == b->recursion && a->dedup == b->dedup &&
           a->merge_threads == b->merge_threads &&
           settings_has(a, SETTING_MERGE_THREADS) == settings_has(b, SETTING_MERGE_THREADS);
}

static bool check_demands(const struct settings *settings, const struct profile *profile,
                          struct error *error)
{
    bool has_time = profile_time_metric(profile, profile->default_metric) != NO_METRIC;
    bool has_count = profile_count_metric(profile) != NO_METRIC;
    bool is_diff = profile_is_diff(profile);
    const struct {
        enum setting_id id;
        bool unmet;
        const char *need;
    } demands[] = {
        {SETTING_PERIOD, settings->period != 0 && !profile->origin.has_period,
         "a profile that has samples and no time"},
        {SETTING_TIME_THRESHOLD, settings->thresholds.time != 0 && !has_time,
         "a metric that is a time (--period makes one from samples)"},
        {SETTING_COUNT_THRESHOLD, settings->thresholds.count != 0 && !has_count,
         "calls, count, samples or alloc-count"},
        {SETTING_SORT, settings->sort == SORT_CALLS && !has_count,
         "calls or another count to sort by"},
        {SETTING_SORT, settings->sort == SORT_DELTA && !is_diff, "a diff to sort by delta"},
        {SETTING_NORMALIZE, settings->normalize.mode != NORMALIZE_NONE && !is_diff, "a diff"},
    };
    for (size_t i = 0; i < ARRAY_LEN(demands); i++) {
        if (!demands[i].unmet || !settings_demands(settings, demands[i].id))
            continue;
        struct buffer metrics = {0};
        profile_list_metrics(profile, &metrics);
        error_set(error, "--%s needs %s; this profile has: %s", setting_table[demands[i].id].name,
                  demands[i].need, buffer_text(&metrics));
        buffer_free(&metrics);
        return false;
    }
    return true;
}

bool session_view_options(const struct settings *settings, struct profile *loaded,
                          struct view_options *options, struct error *error)
{
    *options = (struct view_options){
        .kind = settings->view,
        .metric = profile_choose_metric(loaded, settings->metric, error),
        .sort = settings->sort == SORT_DELTA && !profile_is_diff(loaded) ? SORT_DEFAULT
                                                                         : settings->sort,
        .reverse = settings->reverse,
        .thresholds = settings->thresholds,
        .depth = settings->depth,
        .top = settings->top,
        .scaling = {.factor = 1},
        .percent_of_filtered = settings->percent_of_filtered,
    };
    if (options->metric == NO_METRIC) {
        if (settings_demands(settings, SETTING_METRIC) ||
            profile_choose_metric(loaded, NULL, error) == NO_METRIC)
            return false;
        options->metric = loaded->default_metric;
    }
    return check_demands(settings, loaded, error) &&
           (!profile_is_diff(loaded) ||
            scaling_for(loaded, options->metric, &settings->normalize, &options->scaling, error));
}
