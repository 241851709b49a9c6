#include "tui/screen/overview.h"

#include "tui/screen/scene.h"
#include "tui/session.h"

/* The calls of a trace stay apart, and the sites of a sampled function are merged. */
static struct settings settings_for_whole_run(const struct scene *scene)
{
    struct settings settings = scene->spec.settings;
    settings.times[SIDE_NEW] = settings.times[SIDE_OLD] = (struct time_range){0};
    settings.labels[SIDE_OLD] = (struct label_filter_list){0};
    settings.dedup = !scene->recording->stacks.repeats_siblings;
    return settings;
}

struct profile *overview_selection_for(const struct scene *scene, const struct settings *settings)
{
    struct settings own = settings_for_whole_run(scene);
    return scene->overview && session_same_selection(&own, settings) ? scene->overview->selected
                                                                     : NULL;
}

/* Shares whatever the scene, or the overview before, has made already. */
static struct overview *overview_new(const struct scene *scene, struct profile *selected,
                                     metric_id metric, const struct progress *progress,
                                     struct error *error)
{
    struct settings settings = settings_for_whole_run(scene);
    if (session_same_selection(&settings, &scene->spec.settings))
        selected = scene->selected;
    selected = selected ? profile_share(selected)
                        : session_select(&settings, scene->recording, NULL, error);
    if (!selected)
        return NULL;
    struct profile *filtered = session_same_projection(&settings, &scene->spec.settings)
                                   ? profile_share(scene->filtered)
                                   : session_filter(&settings, selected, progress, NULL, error);
    if (!filtered) {
        profile_release(selected);
        return NULL;
    }
    struct overview *overview = xmalloc(1, sizeof *overview);
    *overview = (struct overview){selected, timeline_new(filtered, metric), metric, .references = 1,
                                  .track_lane = NO_LANE};
    profile_release(filtered);
    return overview;
}

bool overview_attach(struct scene *scene, const struct scene *from, metric_id metric,
                     const struct progress *progress, struct error *error)
{
    struct settings settings = settings_for_whole_run(scene);
    bool is_shown = settings.view == VIEW_TIMELINE;
    if (!scene->duration)
        return !is_shown || error_set(error, NO_TIMES_MESSAGE);
    struct overview *old = from && from->recording == scene->recording ? from->overview : NULL;
    struct settings before = old ? settings_for_whole_run(from) : settings;
    if (old && old->metric == metric && session_same_projection(&before, &settings)) {
        old->references++;
        scene->overview = old;
    } else if (is_shown || settings.strip) {
        struct profile *selected = old ? overview_selection_for(from, &settings) : NULL;
        scene->overview = overview_new(scene, selected, metric, progress, error);
        if (!scene->overview)
            return false;
        if (old && old->metric == metric && session_same_filters(&before, &settings))
            scene->overview->blocks = blocks_reuse(&old->blocks, scene->overview->timeline);
    }
    return true;
}

static void forget_activity(struct activity *activity)
{
    free(activity->cells);
    *activity = (struct activity){0};
}

void overview_release(struct overview *overview)
{
    if (!overview || --overview->references)
        return;
    free(overview->marks);
    blocks_free(&overview->blocks);
    lanes_free(&overview->lanes);
    forget_activity(&overview->strip);
    forget_activity(&overview->bars);
    array_free(&overview->track.samples);
    chart_free(&overview->chart);
    timeline_free(overview->timeline);
    profile_release(overview->selected);
    free(overview);
}

static struct blocks *blocks_of(struct overview *overview)
{
    if (!overview->blocks.timeline)
        overview->blocks = blocks_new(overview->timeline);
    return &overview->blocks;
}

static struct highlight highlight_of(const struct scene *scene)
{
    const struct tree *tree = scene->trees[scene->focus];
    const struct row *row = tree_selected(tree);
    if (scene->search || !row || (row->kind != ROW_FUNCTION && row->kind != ROW_GROUP))
        return (struct highlight){scene->spec.search};
    return (struct highlight){NULL, row_function(tree->view, row)};
}

bool overview_highlight(const struct scene *scene)
{
    struct overview *overview = scene->overview;
    struct highlight wanted = highlight_of(scene);
    if (!overview || (wanted.search == overview->highlight.search &&
                      wanted.function == overview->highlight.function))
        return false;
    overview->highlight = wanted;
    free(overview->marks);
    overview->marks =
        wanted.search     ? timeline_mark_stacks(overview->timeline, scene->search->functions)
        : wanted.function ? timeline_mark_function(overview->timeline, wanted.function)
                          : NULL;
    blocks_mark(blocks_of(overview), overview->marks);
    forget_activity(&overview->strip);
    forget_activity(&overview->bars);
    return true;
}

const struct lanes *overview_lanes(struct overview *overview)
{
    if (!overview->lanes.of_set)
        overview->lanes = lanes_new(blocks_of(overview));
    return &overview->lanes;
}

static const struct activity *measure(struct overview *overview, struct activity *kept,
                                      struct activity_request request)
{
    if (!axis_equals(kept->request.axis, request.axis) || kept->request.rows != request.rows ||
        kept->request.first_lane != request.first_lane) {
        forget_activity(kept);
        *kept = activity_measure(blocks_of(overview), request);
    }
    return kept;
}

const struct activity *overview_strip(struct overview *overview, int columns)
{
    struct axis axis = {{0, overview->timeline->duration}, columns};
    return measure(overview, &overview->strip, (struct activity_request){axis, .rows = 1});
}

const struct activity *overview_bars(struct overview *overview, struct axis axis, uint32_t rows)
{
    return measure(overview, &overview->bars,
                   (struct activity_request){axis, overview_lanes(overview),
                                             overview->cursor.first_lane, rows});
}

const struct chart *overview_chart(struct overview *overview, struct axis axis)
{
    if (overview->track_lane != overview->cursor.lane) {
        overview->track_lane = overview->cursor.lane;
        array_free(&overview->track.samples);
        overview->track =
            track_new(overview->timeline, overview_lanes(overview), overview->track_lane);
        chart_free(&overview->chart);
    }
    if (!axis_equals(overview->chart.axis, axis)) {
        chart_free(&overview->chart);
        overview->chart = chart_new(&overview->track, axis);
        overview->measured = NULL;
    }
    return &overview->chart;
}

struct extent overview_extent(struct overview *overview, const struct chart_box *box)
{
    if (overview->measured != box)
        overview->extent = chart_box_extent(box, &overview->track);
    overview->measured = box;
    return overview->extent;
}
