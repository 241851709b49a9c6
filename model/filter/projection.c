#include "model/filter/projection.h"

#include "model/builder/graft.h"
#include "model/filter/pattern.h"
#include "model/filter/placement.h"

const char *const filter_names[FILTER_KIND_COUNT] = {
    "focus", "ignore", "hide", "show", "show-from", "prune-from",
};

struct request {
    const struct progress *progress;
    struct buffer *unmatched;
    struct error *error;
};

static bool *match(const struct profile *profile, const char *option, const char *pattern,
                   enum pattern_scope scope, const struct request *request)
{
    const struct symbols *symbols = profile->symbols;
    bool *matches = pattern_match(pattern, symbols, scope, request->progress, request->error);
    if (matches && request->unmatched && !memchr(matches, true, symbols->functions.count))
        buffer_printf(request->unmatched, "%s '%s' matches nothing\n", option, pattern);
    return matches;
}

static bool match_filters(const struct profile *profile, struct placement_rules *rules,
                          const struct request *request)
{
    size_t function_count = profile->symbols->functions.count;
    rules->matches = xcalloc(function_count, sizeof *rules->matches);
    for (size_t i = 0; i < rules->projection->filter_count; i++) {
        const struct filter *filter = &rules->projection->filters[i];
        bool *matches =
            match(profile, filter_names[filter->kind], filter->pattern, MATCH_FUNCTIONS, request);
        if (!matches)
            return false;
        for (size_t function = 0; function < function_count; function++)
            rules->matches[function] |= (filter_set)matches[function] << i;
        free(matches);
    }
    return true;
}

static size_t count_groups(const struct profile *profile, const bool *chosen)
{
    size_t count = 0;
    for (node_id node = 1; node < profile->node_count; node = profile->ends[node])
        count += !node_is_call(profile, node) && (!chosen || chosen[node_function(profile, node)]);
    return count;
}

static bool changes_stacks(const struct profile *profile, const struct placement_rules *rules)
{
    const struct projection *projection = rules->projection;
    if (projection->thread || projection->recursion != RECURSION_KEEP)
        return true;
    filter_set needed = 0; /* a function stays as it is only if it matches just these */
    for (size_t i = 0; i < projection->filter_count; i++) {
        enum filter_kind kind = projection->filters[i].kind;
        needed |=
            (filter_set)(kind == FILTER_FOCUS || kind == FILTER_SHOW || kind == FILTER_SHOW_FROM)
            << i;
    }
    for (function_id id = NO_FUNCTION + 1; id < profile->symbols->functions.count; id++) {
        unsigned flags = profile->symbols->functions.items[id].flags;
        if ((!(flags & FUNCTION_GROUP) && rules->matches[id] != needed) ||
            (projection->drops_idle && (flags & FUNCTION_IDLE)))
            return true;
    }
    return needed && !profile->has_graph; /* cost with no frame matches nothing */
}

static bool changes_nothing(const struct profile *profile, const struct placement_rules *rules)
{
    const struct projection *projection = rules->projection;
    const struct symbols *symbols = profile->symbols;
    bool has_sites = symbols_frame_count(symbols) > symbols->functions.count;
    if (changes_stacks(profile, rules) ||
        (projection->dedup && (has_sites || profile->repeats_siblings)))
        return false;
    size_t groups = count_groups(profile, NULL);
    return groups == 0 || (groups > 1 && !projection->merge_threads);
}

static frame_id *map_frames(const struct symbols *symbols, bool dedup)
{
    frame_id *frames = xmalloc(symbols_frame_count(symbols), sizeof *frames);
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++)
        frames[frame] = dedup ? frame_function(symbols, frame)->frame : frame;
    return frames;
}

static struct profile *build(const struct profile *source, struct placement_rules *rules,
                             struct error *error)
{
    struct builder *builder = builder_new_sharing(source->symbols);
    if (profile_is_diff(source))
        builder_make_diff(builder);
    metric_id *metrics = graft_all_metrics(builder, source);
    frame_id *frames = map_frames(source->symbols, rules->projection->dedup);
    rules->frames = frames;

    struct graft graft = {source, frames, metrics, .both_sides = true};
    struct placement placement = place_nodes(builder, source, rules);
    graft_values(builder, &graft, placement.cost_to, placement.node_to);
    placement_free(&placement);
    if (source->has_graph && !changes_stacks(source, rules))
        graft_graph(builder, &graft);
    free(frames);
    free(metrics);
    return graft_finish_part_of(builder, source, error);
}

static struct profile *project_once(struct profile *profile, const struct projection *projection,
                                    const struct request *request)
{
    struct profile *result = NULL;
    struct placement_rules rules = {.projection = projection};
    if (projection->thread)
        rules.threads = match(profile, "thread", projection->thread, MATCH_GROUPS, request);
    if ((!projection->thread || rules.threads) && match_filters(profile, &rules, request)) {
        rules.keep_groups = !projection->merge_threads && count_groups(profile, rules.threads) > 1;
        result = changes_nothing(profile, &rules) ? profile_share(profile)
                                                  : build(profile, &rules, request->error);
    }
    free(rules.threads);
    free(rules.matches);
    return result;
}

struct profile *profile_project(struct profile *profile, const struct projection *projection,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error)
{
    struct request request = {progress, unmatched, error};
    struct projection rest = *projection;
    struct profile *result = profile_share(profile);
    bool is_last = false;
    while (result && !is_last) {
        struct projection pass = rest;
        is_last = rest.filter_count <= FILTERS_IN_A_PASS;
        if (!is_last) {
            pass.filter_count = FILTERS_IN_A_PASS;
            pass.recursion = RECURSION_KEEP;
            rest.filters += FILTERS_IN_A_PASS;
            rest.filter_count -= FILTERS_IN_A_PASS;
            rest.thread = NULL;
        }
        struct profile *source = result;
        result = project_once(source, &pass, &request);
        profile_release(source);
    }
    return result;
}
