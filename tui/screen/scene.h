/* All that is worked out from one set of settings. A change makes a new scene beside the old one,
 * so that a change that fails or is cancelled leaves everything as it was. Making one draws
 * nothing. */
#pragma once

#include "config/settings.h"
#include "tui/screen/overview.h"
#include "tui/screen/panes/tree.h"

#define IGNORING_CASE "(?i)" /* starts a pattern that was typed without a capital */

#define NO_TIMES_MESSAGE                                                                           \
    "this profile has no timestamps; perf, JFR, V8, Hermes, Firefox, heaptrack, Chrome traces "    \
    "and "                                                                                         \
    "speedscope files have them"

/* What a scene is to show. A plain value, like the settings. */
struct scene_spec {
    struct settings settings;
    const char *search;  /* a pattern in the settings' pool, or NULL */
    function_id subject; /* whose callers and callees cover the view, or NO_FUNCTION */
};

enum tree_id { TREE_MAIN, TREE_CALLERS, TREE_CALLEES, TREE_COUNT };

struct scene {
    struct scene_spec spec;
    struct recording *recording;
    struct profile *selected, *filtered, *shown; /* the last is the filtered one, zoomed */
    node_id zoomed;                              /* in `filtered`; ROOT_NODE without a zoom */
    struct buffer unmatched;                     /* a line for each pattern that matches nothing */
    size_t unmatched_in_selection;               /* how many bytes of that */
    struct overview *overview; /* NULL without times, or if nothing has needed it */
    struct search *search;
    int64_t duration; /* of the run; 0 without times */
    bool has_labels;
    size_t found_functions;
    int64_t found_cost;
    struct tree *trees[TREE_COUNT]; /* only the main one, without a subject */
    enum tree_id focus;
};

struct scene_request {
    struct scene_spec spec;
    const struct scene *from;   /* whose place is kept; NULL at the start */
    const struct tree *earlier; /* how the new view was last left, or NULL */
    bool reloads;
    bool follows; /* the view is to select what has the focus now */
};

struct scene *scene_new(const struct scene_request *request, struct progress *progress,
                        struct error *error);
void scene_free(struct scene *scene);

/* Whether the view has anything to show, and so has a tab. */
bool scene_offers_view(const struct scene *scene, enum view_kind kind);

/* The period that a side takes of a profile with times: all of it, if it has no range. */
struct interval scene_range(const struct scene *scene, enum side side);

/* The node of `filtered` that a row of a top-down view stands for, or NO_NODE. */
node_id scene_node_of(const struct scene *scene, const struct row *row);

struct stack {
    ARRAY(frame_id) frames;
};

/* At most so many frames, from the selection up to its top row, and on past a zoom. */
struct stack scene_stack(const struct scene *scene, size_t most);
