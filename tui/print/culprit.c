#include "tui/print/culprit.h"

#include "model/view/view.h"

/* A call graph has no paths that are sure, but it does have the call that grew most. */
static void find_graph_caller(const struct verdict *verdict, struct profile *profile,
                              struct path *path)
{
    struct view_options options = {VIEW_CALLERS, verdict->metric,
                                   verdict->of_increase ? SORT_DELTA : SORT_TOTAL,
                                   .scaling = verdict->scaling, .subject = verdict->function};
    struct view *view = view_new(profile, &options, &(struct error){0});
    struct row *subject = view_walk(view, &view->root);
    for (uint32_t i = 0; i < view_expand(view, subject) && !path->frames.count; i++) {
        const struct row *caller = &subject->children[i];
        if (verdict->of_increase && scaling_delta(&verdict->scaling, caller->cost[SIDE_OLD].total,
                                                  caller->cost[SIDE_NEW].total) <= 0)
            continue;
        array_push(&path->frames, subject->source.frame);
        array_push(&path->frames, caller->source.frame);
    }
    view_free(view);
}

struct path culprit_path(const struct verdict *verdict, struct profile *profile)
{
    struct path path = {0};
    if (verdict->outcome != OUTCOME_EXCEEDED)
        return path;
    if (profile->graph && verdict->function != NO_FUNCTION)
        find_graph_caller(verdict, profile, &path);
    for (node_id node = verdict_culprit(verdict, profile); node != NO_NODE && node != ROOT_NODE;
         node = profile->stacks.nodes[node].parent)
        array_push(&path.frames, profile->stacks.nodes[node].frame);
    return path;
}
