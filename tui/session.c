#include "tui/session.h"

#include "model/compare/averaging.h"
#include "model/filter/regroup.h"
#include "model/filter/zoom.h"

static struct recording *load_files(const struct settings *settings, bool needs_no_tree,
                                    struct progress *progress, struct error *error)
{
    struct renames renames;
    struct load_options options = {
        .loader = settings->loader,
        .metric = settings->metric,
        .period = settings->period,
        .binaries = settings->binaries.items,
        .binary_count = settings->binaries.count,
        .symfs = settings->symfs,
        .without_inlined_frames = !settings->inlines,
        .source_maps = settings->source_maps.items,
        .source_map_count = settings->source_maps.count,
        .source_dirs = settings->source_dirs.items,
        .source_dir_count = settings->source_dirs.count,
        .unit = settings->unit,
        .converters = settings->converters,
        .renames = settings->renames.count ? &renames : NULL,
        .needs_no_tree = needs_no_tree,
        .progress = progress,
    };
    const struct text_list *files = &settings->files;
    struct recording *recording = NULL;
    if (renames_compile(&renames, settings->renames.items, settings->renames.count, error))
        recording = settings->diff
                        ? recording_load_diff(files->items, files->count, settings->old_file_count,
                                              &options, error)
                        : recording_load_merged(files->items, files->count, &options, error);
    renames_free(&renames);
    return recording;
}

static struct recording *check_binaries(const struct settings *settings,
                                        struct recording *recording, struct error *error)
{
    if (!recording || recording->origin.has_used_binaries ||
        !settings_demands(settings, SETTING_BINARY) || !settings->binaries.count)
        return recording;
    error_set(error,
              "--binary does not apply to %s; it is for perf.data, pprof, MemProf and Hermes's "
              "native calls",
              recording->origin.format);
    recording_release(recording);
    return NULL;
}

struct recording *session_load(const struct settings *settings, struct progress *progress,
                               struct error *error)
{
    return check_binaries(settings, load_files(settings, false, progress, error), error);
}

struct recording *session_load_to_print(const struct settings *settings, bool shows_only_functions,
                                        struct error *error)
{
    return check_binaries(settings, load_files(settings, shows_only_functions, NULL, error), error);
}

struct recording *session_load_one(const struct settings *settings, const char *path,
                                   struct error *error)
{
    struct settings alone = *settings;
    alone.files = (struct text_list){&path, 1};
    alone.diff = false;
    return session_load(&alone, NULL, error);
}

bool session_same_load(const struct settings *a, const struct settings *b)
{
    return a->files.items == b->files.items && a->loader == b->loader && a->period == b->period &&
           a->unit == b->unit && a->binaries.items == b->binaries.items && a->symfs == b->symfs &&
           a->inlines == b->inlines && a->source_maps.items == b->source_maps.items &&
           a->renames.items == b->renames.items;
}

static bool compares_parts(const struct settings *settings)
{
    return settings->times[SIDE_OLD].is_set || settings->labels[SIDE_OLD].count;
}

bool session_merges_threads(const struct settings *settings, const struct recording *recording)
{
    return settings_has(settings, SETTING_MERGE_THREADS)
               ? settings->merge_threads
               : recording->has_old_side || compares_parts(settings);
}

bool session_groups_by_keys(const struct settings *settings, const struct recording *recording)
{
    bool applies = settings->group_by.count > 0;
    for (size_t i = 0;
         i < settings->group_by.count && !settings_demands(settings, SETTING_GROUP_BY); i++)
        applies &= recording_has_key(recording, settings->group_by.items[i]);
    return applies;
}

static bool names_key(struct label_filter_list filters, const char *key)
{
    for (size_t i = 0; i < filters.count; i++)
        if (strcmp(filters.items[i].key, key) == 0)
            return true;
    return false;
}

/* The caller frees the labels. */
static struct sample_filter filter_of(const struct settings *settings,
                                      const struct recording *recording, enum side side)
{
    struct label_filter_list common = settings->labels[SIDE_NEW],
                             own = side == SIDE_OLD ? settings->labels[side]
                                                    : (struct label_filter_list){0};
    ARRAY(struct label_filter) labels = {0};
    for (size_t i = 0; i < common.count; i++)
        if (!names_key(own, common.items[i].key) &&
            (settings_demands(settings, SETTING_LABEL) ||
             recording_has_key(recording, common.items[i].key)))
            array_push(&labels, common.items[i]);
    for (size_t i = 0; i < own.count; i++)
        array_push(&labels, own.items[i]);
    return (struct sample_filter){settings->times[settings->times[side].is_set ? side : SIDE_NEW],
                                  labels.items, labels.count};
}

struct profile *session_select(const struct settings *settings, struct recording *recording,
                               struct buffer *unmatched, struct error *error)
{
    struct selection selection = {
        {filter_of(settings, recording, SIDE_NEW), filter_of(settings, recording, SIDE_OLD)},
        .compares = compares_parts(settings),
        .thread = settings->thread,
        .grouping = session_groups_by_keys(settings, recording)   ? GROUP_BY_KEYS
                    : session_merges_threads(settings, recording) ? GROUP_BY_NOTHING
                                                                  : GROUP_BY_THREADS,
        .keys = settings->group_by.items,
        .key_count = settings->group_by.count,
    };
    struct profile *profile = profile_select(recording, &selection, unmatched, error);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        free((void *)selection.filters[side].labels);
    bool picks_inputs = names_key(settings->labels[SIDE_NEW], LABEL_INPUT) ||
                        names_key(settings->labels[SIDE_OLD], LABEL_INPUT);
    if (!profile || !recording_has_several_runs(recording) ||
        profile_average_runs(profile, &settings->normalize, picks_inputs, error))
        return profile;
    profile_release(profile);
    return NULL;
}

static struct profile *project(const struct settings *settings, struct profile *selected,
                               bool dedup, const struct progress *progress,
                               struct buffer *unmatched, struct error *error)
{
    struct projection projection = {
        .recursion = settings->recursion,
        .dedup = dedup,
        .drops_idle = settings_ask_for_gate(settings),
    };
    struct filter *filters = settings_filters(settings, &projection.filter_count);
    projection.filters = filters;
    struct profile *projected = profile_project(selected, &projection, progress, unmatched, error);
    free(filters);
    return projected;
}

/* Two builds have few sites in common. Rows of another granularity merge by themselves. */
static bool dedups(const struct settings *settings, const struct profile *selected)
{
    return session_granularity(settings, selected) == GRANULARITY_FUNCTION &&
           (settings->dedup || selected->recording->has_old_side);
}

enum granularity session_granularity(const struct settings *settings, const struct profile *profile)
{
    return profile_has_granularity(profile_unfiltered(profile), settings->granularity)
               ? settings->granularity
               : GRANULARITY_FUNCTION;
}

struct profile *session_filter(const struct settings *settings, struct profile *selected,
                               const struct progress *progress, struct buffer *unmatched,
                               struct error *error)
{
    enum granularity granularity = session_granularity(settings, selected);
    if (granularity != settings->granularity && settings_demands(settings, SETTING_GRANULARITY)) {
        const char *name = granularity_names[settings->granularity];
        error_set(error, "--granularity %s needs a profile that names %ss, and this one has none",
                  name, name);
        return NULL;
    }
    struct profile *filtered =
        project(settings, selected, dedups(settings, selected), progress, unmatched, error);
    struct profile *regrouped = filtered ? profile_regroup(filtered, granularity) : NULL;
    profile_release(filtered);
    return regrouped;
}

struct profile *session_project(const struct settings *settings, struct recording *recording,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error)
{
    struct profile *selected = session_select(settings, recording, unmatched, error);
    struct profile *filtered =
        selected ? session_filter(settings, selected, progress, unmatched, error) : NULL;
    profile_release(selected);
    if (!filtered || !settings->zoom)
        return filtered;
    node_id top = zoom_find(filtered, settings->zoom, error);
    struct profile *zoomed = top == NO_NODE ? NULL : zoom_into(filtered, top);
    profile_release(filtered);
    return zoomed;
}

bool session_sites(const struct settings *settings, struct profile *selected,
                   struct profile *filtered, node_id top, struct site_scope *scope,
                   struct error *error)
{
    if (dedups(settings, selected)) {
        *scope = (struct site_scope){project(settings, selected, false, NULL, NULL, error)};
        if (scope->profile && top != ROOT_NODE)
            scope->within = zoom_covers(filtered, top, scope->profile);
        return scope->profile != NULL;
    }
    bool is_regrouped = filtered->granularity != GRANULARITY_FUNCTION;
    *scope = (struct site_scope){profile_share(is_regrouped ? filtered->source : filtered)};
    if (top == ROOT_NODE)
        return true;
    scope->within = xcalloc(scope->profile->stacks.count, sizeof *scope->within);
    for (node_id node = 0; node < scope->profile->stacks.count; node++) {
        node_id place = is_regrouped ? filtered->placement.node_to[node] : node;
        scope->within[node] = place >= top && place < filtered->stacks.ends[top];
    }
    return true;
}

bool session_project_sites(const struct settings *settings, struct recording *recording,
                           struct buffer *unmatched, struct site_scope *scope, struct error *error)
{
    struct profile *selected = session_select(settings, recording, unmatched, error);
    *scope = (struct site_scope){0};
    if (selected && !settings->zoom) {
        scope->profile = project(settings, selected, false, NULL, unmatched, error);
    } else if (selected) {
        struct profile *filtered = session_filter(settings, selected, NULL, unmatched, error);
        node_id top = filtered ? zoom_find(filtered, settings->zoom, error) : NO_NODE;
        if (top != NO_NODE)
            session_sites(settings, selected, filtered, top, scope, error);
        profile_release(filtered);
    }
    profile_release(selected);
    return scope->profile != NULL;
}

/* Lists and texts never change once made, so equal pointers mean equal contents. */
bool session_same_selection(const struct settings *a, const struct settings *b)
{
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (a->labels[side].items != b->labels[side].items ||
            !time_range_equals(&a->times[side], &b->times[side]))
            return false;
    if (a->vs &&
        (a->normalize.mode != b->normalize.mode || a->normalize.anchor != b->normalize.anchor))
        return false;
    return a->thread == b->thread && a->group_by.items == b->group_by.items &&
           a->merge_threads == b->merge_threads &&
           settings_has(a, SETTING_MERGE_THREADS) == settings_has(b, SETTING_MERGE_THREADS);
}

bool session_same_filters(const struct settings *a, const struct settings *b)
{
    for (enum filter_kind kind = 0; kind < FILTER_KIND_COUNT; kind++)
        if (a->patterns[kind].items != b->patterns[kind].items)
            return false;
    return a->later_filters.items == b->later_filters.items && a->recursion == b->recursion &&
           a->dedup == b->dedup && a->granularity == b->granularity;
}

bool session_same_projection(const struct settings *a, const struct settings *b)
{
    return session_same_filters(a, b) && session_same_selection(a, b);
}
