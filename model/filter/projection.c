#include "model/filter/projection.h"

#include "model/filter/derive.h"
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

static bool match_filters(const struct profile *profile, struct placement_rules *rules,
                          const struct request *request)
{
    size_t function_count = profile->symbols->functions.count;
    rules->matches = xcalloc(function_count, sizeof *rules->matches);
    for (size_t i = 0; i < rules->projection->filter_count; i++) {
        const struct filter *filter = &rules->projection->filters[i];
        bool *matches = pattern_match(filter->pattern, profile->symbols, MATCH_FUNCTIONS,
                                      request->progress, request->error);
        if (!matches)
            return false;
        if (request->unmatched && !memchr(matches, true, function_count))
            buffer_printf(request->unmatched, "%s '%s' matches nothing\n",
                          filter_names[filter->kind], filter->pattern);
        for (size_t function = 0; function < function_count; function++)
            rules->matches[function] |= (filter_set)matches[function] << i;
        free(matches);
    }
    return true;
}

static bool changes_stacks(const struct profile *profile, const struct placement_rules *rules)
{
    const struct projection *projection = rules->projection;
    if (projection->recursion != RECURSION_KEEP)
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
    return needed && !profile->graph; /* cost with no frame matches nothing */
}

static bool changes_nothing(const struct profile *profile, const struct placement_rules *rules)
{
    bool has_sites = symbols_frame_count(profile->symbols) > profile->symbols->functions.count;
    return !changes_stacks(profile, rules) &&
           !(rules->projection->dedup && (has_sites || profile->stacks.repeats_siblings));
}

static struct profile *build(struct profile *source, const struct placement_rules *rules)
{
    struct stacks stacks;
    struct stack_builder builder = stack_builder_start(&stacks);
    struct profile *profile =
        profile_derive(source, &builder, place_nodes(&builder, source, rules));
    if (!changes_stacks(source, rules))
        profile->graph = graph_share(source->graph);
    return profile;
}

static struct profile *project_once(struct profile *profile, const struct projection *projection,
                                    const struct request *request)
{
    struct profile *result = NULL;
    struct placement_rules rules = {.projection = projection};
    if (match_filters(profile, &rules, request))
        result = changes_nothing(profile, &rules) ? profile_share(profile) : build(profile, &rules);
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
        }
        struct profile *source = result;
        result = project_once(source, &pass, &request);
        profile_release(source);
    }
    return result;
}
