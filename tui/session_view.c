/* The last step of tui/session.h: from settings to the options of a view. */
#include "tui/session.h"

static bool check_demands(const struct settings *settings, const struct profile *profile,
                          struct error *error)
{
    bool has_time = metrics_time(&profile->metrics, profile->metrics.default_id) != NO_METRIC;
    bool has_count = metrics_count(&profile->metrics) != NO_METRIC;
    bool is_diff = profile_is_diff(profile);
    const struct {
        enum setting_id id;
        bool unmet;
        const char *need;
    } demands[] = {
        {SETTING_PERIOD, settings->period != 0 && !profile->origin->has_period,
         "a profile that has samples and no time"},
        {SETTING_TIME_THRESHOLD, settings->thresholds.time != 0 && !has_time,
         "a metric that is a time (--period makes one from samples)"},
        {SETTING_COUNT_THRESHOLD, settings->thresholds.count != 0 && !has_count,
         "the metric calls, count, samples or alloc-count"},
        {SETTING_SORT, settings->sort == SORT_CALLS && !has_count,
         "calls or another count to sort by"},
        {SETTING_SORT, settings->sort == SORT_DELTA && !is_diff, "a diff to sort by delta"},
        {SETTING_NORMALIZE, settings->normalize.mode != NORMALIZE_NONE && !is_diff, "a diff"},
    };
    for (size_t i = 0; i < ARRAY_LEN(demands); i++) {
        if (!demands[i].unmet || !settings_demands(settings, demands[i].id))
            continue;
        struct buffer metrics = {0};
        metrics_list(&profile->metrics, &metrics);
        error_set(error, "--%s needs %s; this profile has: %s", setting_table[demands[i].id].name,
                  demands[i].need, buffer_text(&metrics));
        buffer_free(&metrics);
        return false;
    }
    return true;
}

/* A column from a configuration file is left out if the profile lacks its metric. */
static bool find_columns(const struct settings *settings, const struct profile *profile,
                         struct view_options *options, struct error *error)
{
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (options->column_count == MOST_COLUMNS)
            return error_set(error, "--column can add at most %d columns", MOST_COLUMNS);
        struct column *column = &options->columns[options->column_count];
        struct scaling scaling = {.factor = 1};
        struct error failure = {0};
        if (column_find(column, &profile->metrics, settings->columns.items[i], &failure) &&
            (!profile_is_diff(profile) || column->divisor != NO_METRIC ||
             scaling_for(profile, column->metric, &settings->normalize, &scaling, &failure))) {
            column->old_factor = scaling.factor;
            options->column_count++;
        } else if (settings_demands(settings, SETTING_COLUMN)) {
            *error = failure;
            return false;
        }
    }
    return true;
}

bool session_view_options(const struct settings *settings, const struct profile *profile,
                          struct view_options *options, struct error *error)
{
    *options = (struct view_options){
        .kind = settings->view,
        .metric = metrics_choose(&profile->metrics, settings->metric, error),
        .sort = settings->sort == SORT_DELTA && !profile_is_diff(profile) ? SORT_DEFAULT
                                                                          : settings->sort,
        .reverse = settings->reverse,
        .thresholds = settings->thresholds,
        .slices = settings->slices,
        .depth = settings->depth,
        .top = settings->top,
        .scaling = {.factor = 1},
        .percent_of_filtered = settings->percent_of_filtered,
    };
    if (options->metric == NO_METRIC) {
        if (settings_demands(settings, SETTING_METRIC) ||
            metrics_choose(&profile->metrics, NULL, error) == NO_METRIC)
            return false;
        options->metric = profile->metrics.default_id;
    }
    return check_demands(settings, profile, error) &&
           (view_methods[options->kind]->splits_samples ||
            find_columns(settings, profile, options, error)) &&
           metric_check_times(profile_metric(profile, options->metric), error) &&
           (!profile_is_diff(profile) ||
            scaling_for(profile, options->metric, &settings->normalize, &options->scaling, error));
}
