/* The state of the screen, and the one way in which what it shows is changed. */
#pragma once

#include "config/keys.h"
#include "tui/screen/panes/page.h"
#include "tui/screen/place.h"
#include "tui/screen/prompt.h"
#include "tui/screen/scene.h"

enum { MAIN_VIEW_COUNT = VIEW_LABELS + 1 };

/* A change that can be taken back. */
struct step {
    struct settings before;
    struct bookmark from, to; /* where it moved the selection */
};

struct steps {
    ARRAY(struct step) list;
};

/* Where on a time axis the mouse button went down. All zeros is no drag. */
struct drag {
    struct axis axis;
    int column;
    bool is_in_strip;
    struct interval covered; /* so far; of no length until the mouse has moved */
};

struct browser {
    struct scene *scene;
    struct tree *saved_views[VIEW_KIND_COUNT]; /* as they were left, for what was open in them */
    ARRAY(function_id) earlier_subjects;       /* of the callers pane, to go back to */
    struct steps undo, redo;

    struct overlay *overlay;
    struct code_cache *binaries; /* see tui/annotate/instructions.h */
    struct page *details;
    bool details_have_focus;

    struct drag drag;
    bool full_names;
    size_t name_scroll; /* in cells */

    struct keymap keymap;
    struct buffer message; /* safe to show; it lasts until the next key */
    enum role message_role;
    int message_lines; /* as last laid out: a click ends the message, but aims at that layout */
    struct prompt_history histories[PROMPT_KIND_COUNT];
    struct buffer exit_message; /* printed once the screen is gone */
    bool is_done;
};

void browser_free(struct browser *browser);

/* The tree that has the focus, and its selected row or NULL. */
static inline struct tree *browser_tree(const struct browser *browser)
{
    return browser->scene->trees[browser->scene->focus];
}

static inline struct row *browser_row(const struct browser *browser)
{
    return tree_selected(browser_tree(browser));
}

static inline const struct settings *browser_settings(const struct browser *browser)
{
    return &browser->scene->spec.settings;
}

/* The function of the selected row. If it has none, says so and returns NO_FUNCTION. */
function_id browser_function(struct browser *browser);

/* The pane that takes the keys. */
struct pane *browser_pane(const struct browser *browser);

PRINTF_LIKE(3, 4)
void browser_say(struct browser *browser, enum role role, const char *format, ...);

/* Shows the error and returns false. */
bool browser_complain(struct browser *browser, const struct error *error);

/* A request for the present scene, to be altered. */
struct scene_request browser_request(const struct browser *browser);

/* Makes a scene, with progress. Says why if it cannot, and returns NULL. */
struct scene *browser_make(struct browser *browser, struct scene_request request);

/* Makes a scene and shows it. The rows and trees of the one before are gone if it succeeds. */
bool browser_show(struct browser *browser, struct scene_request request);

/* The same for new settings, or one new value, as a step that can be undone. */
bool browser_change(struct browser *browser, const struct settings *settings);
bool browser_set(struct browser *browser, enum setting_id id, const char *text);

/* Takes over the overlay; NULL only closes the one that is there. */
void browser_overlay(struct browser *browser, struct overlay *overlay);
