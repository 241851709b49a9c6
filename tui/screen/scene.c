#include "tui/screen/scene.h"

#include "model/filter/pattern.h"
#include "model/filter/zoom.h"
#include "model/totals.h"
#include "model/view/carry.h"
#include "tui/screen/place.h"
#include "tui/session.h"

struct scene_job {
    struct scene *scene;
    const struct scene_request *request;
    struct view_options options;
    struct progress *progress;
    struct error *error;
};

/* Every sample has its input as a label, which says something only if several are merged. */
static bool has_labels(const struct recording *recording)
{
    struct label_keys keys = recording_label_keys(recording);
    size_t count = keys.list.count;
    array_free(&keys.list);
    return count > 1 || (recording->runs.count > 1 && !recording->has_old_side);
}

static bool load(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    if (from && !job->request->reloads) {
        scene->recording = recording_share(from->recording);
        scene->has_labels = from->has_labels;
        return true;
    }
    memory_tune(MEMORY_FOR_LOADING);
    scene->recording = session_load(&scene->spec.settings, job->progress, job->error);
    memory_tune(MEMORY_FOR_BROWSING);
    scene->has_labels = scene->recording && has_labels(scene->recording);
    return scene->recording != NULL;
}

static bool select_samples(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    bool is_same_recording = from && from->recording == scene->recording;
    if (is_same_recording && session_same_selection(&from->spec.settings, &scene->spec.settings)) {
        scene->selected = profile_share(from->selected);
        buffer_add(&scene->unmatched,
                   span_first(buffer_span(&from->unmatched), from->unmatched_in_selection));
    } else if (is_same_recording && !from->unmatched_in_selection &&
               overview_selection_for(from, &scene->spec.settings)) {
        scene->selected = profile_share(overview_selection_for(from, &scene->spec.settings));
    } else {
        scene->selected =
            session_select(&scene->spec.settings, scene->recording, &scene->unmatched, job->error);
    }
    scene->unmatched_in_selection = scene->unmatched.size;
    return scene->selected &&
           session_view_options(&scene->spec.settings, scene->selected, &job->options, job->error);
}

static bool filter(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    if (from && from->selected == scene->selected &&
        session_same_projection(&from->spec.settings, &scene->spec.settings)) {
        scene->filtered = profile_share(from->filtered);
        buffer_add(&scene->unmatched,
                   span_skip(buffer_span(&from->unmatched), from->unmatched_in_selection));
    } else {
        scene->filtered = session_filter(&scene->spec.settings, scene->selected, job->progress,
                                         &scene->unmatched, job->error);
    }
    return scene->filtered != NULL;
}

/* A zoom names a node of the filtered tree, so it has to be named again when that changes. */
static void carry_zoom(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    node_id node = carry_node(from->filtered, from->zoomed, scene->filtered, job->options.metric);
    struct buffer name = {0};
    if (node != NO_NODE)
        zoom_describe(&name, scene->filtered, node);
    settings_set(&scene->spec.settings, SETTING_ZOOM, buffer_text(&name), SET_BY_SCREEN,
                 job->error);
    buffer_free(&name);
}

static bool zoom(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    const struct settings *settings = &scene->spec.settings;
    bool is_kept = from && from->spec.settings.zoom == settings->zoom;
    if (is_kept && from->filtered == scene->filtered) {
        scene->zoomed = from->zoomed;
        scene->shown = profile_share(from->shown);
        return true;
    }
    if (is_kept && settings->zoom)
        carry_zoom(job);
    if (!settings->zoom)
        scene->shown = profile_share(scene->filtered);
    else if ((scene->zoomed = zoom_find(scene->filtered, settings->zoom, job->error)) != NO_NODE)
        scene->shown = zoom_into(scene->filtered, scene->zoomed);
    return scene->shown != NULL;
}

static bool carry_subject(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const struct scene *from = job->request->from;
    if (from && scene->spec.subject)
        scene->spec.subject =
            from->spec.settings.granularity == scene->spec.settings.granularity
                ? carry_function(from->shown->symbols, scene->spec.subject, scene->shown->symbols)
                : NO_FUNCTION;
    return true;
}

static bool search(struct scene_job *job)
{
    struct scene *scene = job->scene;
    if (!scene->spec.search)
        return true;
    const struct symbols *symbols = scene->shown->symbols;
    bool *found =
        pattern_match(scene->spec.search, symbols, MATCH_FUNCTIONS, job->progress, job->error);
    if (!found)
        return false;
    job->options.search = scene->search = search_new(scene->shown, found);
    scene->found_cost =
        totals_of_functions(scene->shown, found, job->options.metric, SIDE_NEW, false);
    bool *present = totals_functions_present(scene->shown, job->options.metric);
    for (function_id id = 0; id < symbols->functions.count; id++)
        scene->found_functions += found[id] && present[id];
    free(present);
    return true;
}

/* --peek starts on the matching function with the largest total. */
static bool peek(struct scene_job *job)
{
    struct scene *scene = job->scene;
    const char *pattern = scene->spec.settings.peek;
    if (!pattern)
        return true;
    scene->spec.settings.peek = NULL;
    const struct symbols *symbols = scene->shown->symbols;
    bool *found = pattern_match(pattern, symbols, MATCH_FUNCTIONS, job->progress, job->error);
    if (!found)
        return false;
    const struct cost *costs = totals_by_function(scene->shown, job->options.metric, SIDE_NEW);
    function_id *best = &scene->spec.subject;
    for (function_id id = 0; id < symbols->functions.count; id++)
        if (found[id] && (!*best || llabs(costs[id].total) > llabs(costs[*best].total)))
            *best = id;
    if (!*best)
        buffer_printf(&scene->unmatched, "peek '%s' matches nothing\n", pattern);
    free(found);
    return true;
}

static bool attach_overview(struct scene_job *job)
{
    struct scene *scene = job->scene;
    scene->duration = timeline_duration(scene->selected, SIDE_NEW);
    return overview_attach(scene, job->request->from, job->options.metric, job->progress,
                           job->error);
}

/* Behind the timeline is a call tree with a row for every box. */
static struct view_options main_view_options(struct view_options options)
{
    if (options.kind != VIEW_TIMELINE)
        return options;
    options.kind = VIEW_TOP_DOWN;
    options.thresholds = (struct thresholds){0};
    options.depth = options.top = 0;
    options.omits_zeros = false;
    return options;
}

/* While only the range changes, the cursor stays where it is and the row follows. Otherwise the
 * cursor goes to the row. */
static void show_as_timeline(struct scene *scene, const struct scene *from)
{
    struct tree *tree = scene->trees[TREE_MAIN];
    tree->pane.kind = &timeline_pane;
    if (from && from->overview == scene->overview && from->spec.settings.view == VIEW_TIMELINE)
        tree->at_cursor = tree_selected(tree);
}

static bool open_trees(struct scene_job *job)
{
    struct scene *scene = job->scene;
    struct view_options options = job->options;
    options.subject = scene->spec.subject;
    options.omits_zeros = true;
    for (enum tree_id id = 0; id < (options.subject ? TREE_COUNT : 1); id++) {
        if (id != TREE_MAIN) {
            options.kind = id == TREE_CALLERS ? VIEW_CALLERS : VIEW_CALLEES;
            options.depth += id == TREE_CALLERS && options.depth; /* the subject is no level */
        }
        struct view_options own = main_view_options(options);
        struct view *view = view_new(scene->shown, &own, job->error);
        if (!view)
            return false;
        scene->trees[id] = tree_new(view);
        keep_place(job->request, scene, id);
    }
    const struct scene *from = job->request->from;
    if (scene->spec.settings.view == VIEW_TIMELINE)
        show_as_timeline(scene, from);
    if (options.subject)
        scene->focus = from && from->focus != TREE_MAIN ? from->focus : TREE_CALLERS;
    return true;
}

struct scene *scene_new(const struct scene_request *request, struct progress *progress,
                        struct error *error)
{
    static bool (*const steps[])(struct scene_job *) = {load, select_samples,  filter,
                                                        zoom, carry_subject,   search,
                                                        peek, attach_overview, open_trees};
    struct scene *scene = xcalloc(1, sizeof *scene);
    scene->spec = request->spec;
    struct scene_job job = {scene, request, .progress = progress, .error = error};
    for (size_t i = 0; i < ARRAY_LEN(steps); i++) {
        if (!steps[i](&job) ||
            (progress_cancelled(progress) && !error_set(error, CANCELLED_MESSAGE))) {
            scene_free(scene);
            return NULL;
        }
    }
    return scene;
}

void scene_free(struct scene *scene)
{
    if (!scene)
        return;
    for (enum tree_id id = 0; id < TREE_COUNT; id++)
        tree_free(scene->trees[id]);
    overview_release(scene->overview);
    search_free(scene->search);
    buffer_free(&scene->unmatched);
    profile_release(scene->shown);
    profile_release(scene->filtered);
    profile_release(scene->selected);
    recording_release(scene->recording);
    free(scene);
}

bool scene_offers_view(const struct scene *scene, enum view_kind kind)
{
    if (kind == VIEW_TIMELINE)
        return scene->duration > 0;
    return kind != VIEW_LABELS || scene->spec.settings.view == VIEW_LABELS || scene->has_labels;
}

struct interval scene_range(const struct scene *scene, enum side side)
{
    return time_range_interval(&scene->spec.settings.times[side], scene->duration);
}

node_id scene_node_of(const struct scene *scene, const struct row *row)
{
    if (!row || (row->kind != ROW_FUNCTION && row->kind != ROW_GROUP))
        return NO_NODE;
    return row->source.index + (scene->zoomed ? scene->zoomed - 1 : 0);
}

struct stack scene_stack(const struct scene *scene, size_t most)
{
    struct stack stack = {0};
    const struct tree *tree = scene->trees[scene->focus];
    const struct row *row = tree_selected(tree);
    for (; row && row->kind != ROW_ROOT && stack.frames.count < most; row = row->parent)
        if (row->kind != ROW_HIDDEN)
            array_push(&stack.frames, row->source.frame);
    if (!row || !scene->zoomed || !view_is_top_down(tree->view))
        return stack;
    const struct node *nodes = scene->filtered->stacks.nodes;
    for (node_id node = nodes[scene->zoomed].parent; node != ROOT_NODE && stack.frames.count < most;
         node = nodes[node].parent)
        array_push(&stack.frames, nodes[node].frame);
    return stack;
}
