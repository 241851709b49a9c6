#include "tui/screen/foot.h"

#include "model/base/text.h"
#include "tui/screen/baseline.h"
#include "tui/screen/panes/code.h"
#include "tui/screen/panes/timeline.h"
#include "tui/table/labels.h"
#include "tui/table/shorten.h"

enum { SEPARATOR_WIDTH = 3, WIDEST_CALLER = 32, MOST_MESSAGE_LINES = 4, HINT_GAP = 2 };

static void add_frame(struct buffer *out, const struct symbols *symbols, frame_id frame, int width)
{
    struct buffer name = {0};
    label_add_frame(&name, symbols, frame);
    shorten_name(out, buffer_span(&name), (size_t)MAX(width, 0), canvas_glyphs()->ellipsis);
    buffer_free(&name);
}

void foot_draw_stack(const struct browser *browser, int line)
{
    const struct view *view = browser_tree(browser)->view;
    const char *separator = view->method->goes_up ? " < " : " > ",
               *ellipsis = canvas_glyphs()->ellipsis;
    int room = canvas_columns() - 1, mark = (int)text_width(span_of(ellipsis)) + SEPARATOR_WIDTH;
    struct stack stack = scene_stack(browser->scene, (size_t)canvas_columns());
    struct buffer *names = xcalloc(stack.frames.count, sizeof *names);
    size_t shown = 0;
    for (; shown < stack.frames.count; shown++) {
        int left = room - (shown + 1 < stack.frames.count ? mark : 0);
        add_frame(&names[shown], view->profile->symbols, stack.frames.items[shown],
                  shown ? WIDEST_CALLER : left);
        int width = (int)text_width(buffer_span(&names[shown])) + (shown ? SEPARATOR_WIDTH : 0);
        if (width > left)
            break;
        room -= width;
    }
    struct pen pen = pen_at(line);
    pen.column = 1;
    if (shown < stack.frames.count) {
        pen_say(&pen, ROLE_FAINT, ellipsis);
        pen_say(&pen, ROLE_FAINT, separator);
        buffer_free(&names[shown]);
    }
    while (shown--) {
        pen_write(&pen, shown ? ROLE_TEXT : ROLE_TITLE, buffer_span(&names[shown]));
        pen_say(&pen, ROLE_FAINT, shown ? separator : "");
        buffer_free(&names[shown]);
    }
    free(names);
    array_free(&stack.frames);
}

static struct span take_message_line(struct span *rest)
{
    return text_take_line(rest, (size_t)MAX(canvas_columns() - 2, 1));
}

int foot_message_lines(const struct browser *browser, int line)
{
    int count = 0, most = MIN(MOST_MESSAGE_LINES, 1 + line / 4);
    for (struct span rest = buffer_span(&browser->message); rest.size && count < most; count++)
        take_message_line(&rest);
    return count;
}

void foot_draw_message(const struct browser *browser, int line)
{
    struct span rest = buffer_span(&browser->message);
    int count = foot_message_lines(browser, line);
    for (int i = 0; i < count; i++) {
        struct pen pen = pen_at(line + 1 - count + i);
        pen_say(&pen, browser->message_role, " ");
        pen_write(&pen, browser->message_role, take_message_line(&rest));
        pen_say(&pen, browser->message_role,
                rest.size && i + 1 == count ? canvas_glyphs()->ellipsis : " ");
        pen_pad(&pen, pen.end);
    }
}

struct hint {
    enum action action;
    const char *label;
    bool is_pair; /* the action after it in the table does the opposite, and is named too */
};

struct hints {
    ARRAY(struct hint) list;
};

static void offer(struct hints *hints, bool applies, enum action action, const char *label)
{
    if (applies)
        array_push(&hints->list, (struct hint){action, label});
}

static void offer_pair(struct hints *hints, bool applies, enum action first, const char *label)
{
    if (applies)
        array_push(&hints->list, (struct hint){first, label, true});
}

static void offer_for_samples(struct hints *hints, const struct scene *scene)
{
    const struct settings *settings = &scene->spec.settings;
    bool in_timeline = timeline_pane_is_shown(scene), has_range = settings->times[SIDE_NEW].is_set,
         in_labels = settings->view == VIEW_LABELS && !scene->spec.subject,
         is_pinned = baseline_is_pinned(settings, scene->recording);
    offer(hints, in_labels, ACTION_TOGGLE, "keep");
    offer(hints, in_labels, ACTION_IGNORE, "drop");
    offer(hints, in_labels, ACTION_GROUP_BY, "group");
    offer(hints, in_timeline, ACTION_HOT_PATH, "next long call");
    offer(hints, in_timeline && !has_range, ACTION_TOGGLE, "select");
    offer(hints, has_range && !scene->spec.subject && !scene->zoomed && !scene->search, ACTION_BACK,
          "wider");
    offer_pair(hints, in_timeline && overview_lanes(scene->overview)->list.count > 1,
               ACTION_PREVIOUS_SIBLING, "lane");
    offer(hints, is_pinned || ((has_range || in_labels) && !scene->recording->has_old_side),
          ACTION_PIN, is_pinned ? "unpin" : "pin");
    offer_pair(hints, has_range, ACTION_EARLIER, "move");
    offer_pair(hints, in_timeline || has_range, ACTION_NARROW, "zoom");
    offer(hints, in_timeline && has_range, ACTION_TOGGLE, "select");
}

static void offer_for_code(struct hints *hints, const struct code_pane *code)
{
    bool is_source = !code->spot.is_disassembly;
    offer(hints, code_pane_next_step(code), ACTION_TOGGLE, code_pane_next_step(code));
    offer(hints, code->trail.count, ACTION_BACK, "back");
    offer(hints, code->files.list.count > 1, ACTION_NEXT_PANE, "next file");
    offer(hints, is_source && code->annotator.scope.profile->origin->binaries.count,
          ACTION_DISASSEMBLY, "instructions");
    offer(hints, !is_source, ACTION_SOURCE, "source");
    offer(hints, true, ACTION_HOT_PATH, is_source ? "hottest line" : "hottest");
    offer_pair(hints, true, ACTION_PREVIOUS_SIBLING, "next with cost");
    offer(hints, code->path, ACTION_EDIT, "edit");
    offer(hints, true, ACTION_WRITE, "write");
}

static void offer_for_overlay(struct hints *hints, const struct overlay *overlay)
{
    offer(hints, !overlay->pane.only_scrolls, ACTION_TOGGLE, "choose");
    offer(hints, true, ACTION_DOWN, "down");
    offer(hints, true, ACTION_UP, "up");
}

static bool has_code(const struct browser *browser)
{
    const struct row *row = browser_row(browser);
    return row && frame_file(browser->scene->shown->symbols, row->source.frame);
}

/* Counts of samples and calls are not worth a hint. */
static bool has_other_metrics(const struct profile *profile)
{
    size_t count = 0;
    for (metric_id id = 0; id < profile->metrics.count; id++)
        count += !profile_metric(profile, id)->per_node &&
                 strcmp(profile_metric(profile, id)->name, "samples") != 0;
    return count > 1;
}

/* The most useful come first. */
static void offer_for_tree(struct hints *hints, const struct browser *browser)
{
    const struct scene *scene = browser->scene;
    bool is_diff = profile_is_diff(scene->shown), has_subject = scene->spec.subject;
    offer(hints, scene->search, ACTION_NEXT_MATCH, "next");
    offer(hints, has_subject || browser->details, ACTION_NEXT_PANE, "next pane");
    offer(hints, has_subject || scene->zoomed, ACTION_BACK, has_subject ? "back" : "zoom out");
    offer_for_samples(hints, scene);
    offer(hints, browser->undo.list.count, ACTION_UNDO, "undo");
    offer(hints, browser_tree(browser)->view->method->is_flame, ACTION_ZOOM, "zoom");
    offer(hints, true, ACTION_SEARCH, "search");
    offer(hints, true, ACTION_FILTER, "filter");
    offer(hints, has_code(browser), ACTION_SOURCE, "source");
    offer(hints, has_other_metrics(scene->shown), ACTION_METRIC, "metric");
    offer(hints, !timeline_pane_is_shown(scene), ACTION_HOT_PATH, is_diff ? "worst" : "hot path");
    offer(hints, true, ACTION_CALLERS, "callers");
    offer(hints, is_diff, ACTION_NORMALIZE, "scale");
    offer(hints,
          symbols_frame_count(scene->selected->symbols) >
                  scene->selected->symbols->functions.count ||
              scene->selected->stacks.repeats_siblings,
          ACTION_DEDUP, "dedup");
    offer(hints, true, ACTION_THRESHOLD, "threshold");
    offer(hints, true, ACTION_DETAILS, "details");
    offer(hints, true, ACTION_GRANULARITY, "rows by");
    offer(hints, !is_diff, ACTION_COMPARE, "compare");
    offer(hints, true, ACTION_SORT, "sort");
    offer(hints, true, ACTION_COMMAND, "option");
}

/* Draws it only if `spare` cells are left after it. */
static void draw_hint(struct pen *pen, struct keymap keymap, struct hint hint, size_t spare)
{
    struct buffer key = {0};
    keymap_add_names(&key, keymap, hint.action, 1);
    if (hint.is_pair && key.size) {
        buffer_add_char(&key, ' ');
        keymap_add_names(&key, keymap, hint.action + 1, 1);
    }
    if (key.size &&
        text_width(buffer_span(&key)) + 1 + strlen(hint.label) + spare <= pen_room(pen)) {
        pen_write(pen, ROLE_ACCENT, buffer_span(&key));
        pen->column++;
        pen_say(pen, ROLE_FAINT, hint.label);
        pen->column += HINT_GAP;
    }
    buffer_free(&key);
}

void foot_draw_hints(const struct browser *browser, int line)
{
    struct hints hints = {0};
    if (code_pane_of(browser))
        offer_for_code(&hints, code_pane_of(browser));
    else if (browser->overlay)
        offer_for_overlay(&hints, browser->overlay);
    else
        offer_for_tree(&hints, browser);
    struct pen pen = pen_at(line);
    pen.column = 1;
    bool closes = browser->overlay || browser->details || browser->scene->spec.subject;
    for (size_t i = 0; i < hints.list.count; i++)
        draw_hint(&pen, browser->keymap, hints.list.items[i], strlen("  ? help  q quit") + closes);
    draw_hint(&pen, browser->keymap, (struct hint){ACTION_HELP, "help"}, 0);
    draw_hint(&pen, browser->keymap, (struct hint){ACTION_QUIT, closes ? "close" : "quit"}, 0);
    array_free(&hints.list);
}
