#include "tui/screen/panes/menu.h"

#include "model/base/text.h"
#include "tui/screen/browser.h"

enum { NOTE_END = 14, GAP = 2 };

static void *step(struct pane *pane, void *item, bool forward)
{
    struct menu *menu = (struct menu *)pane;
    return pane_step_in_array(menu->choices.items, menu->choices.count, sizeof *menu->choices.items,
                              item, forward);
}

static void draw(const struct browser *browser, struct pane *pane)
{
    struct menu *menu = (struct menu *)pane;
    struct choice *choice = pane_settle(pane);
    for (int at = 0; choice && at < pane->height; at++, choice = step(pane, choice, true)) {
        struct pen pen = pen_at(pane->top + at);
        pen.selected = choice == pane->selected;
        pen_say(&pen, ROLE_SETTING, choice->is_current ? " *" : "  ");
        pen_pad(&pen, NOTE_END - (int)text_width(span_of(choice->note)));
        pen_say(&pen, ROLE_SETTING, choice->note);
        pen_pad(&pen, pen.column + GAP);
        pen_say(&pen, ROLE_TEXT, choice->label);
        pen_pad(&pen, pen.end);
    }
    struct pen pen = overlay_draw_title(browser, &menu->overlay, span_of(menu->title));
    pen_rule(&pen, pen.end);
}

static void choose(struct browser *browser, const struct choice *choice)
{
    browser_set(browser, choice->setting, choice->value);
    browser_overlay(browser, NULL);
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    if (action == ACTION_TOGGLE)
        choose(browser, pane->selected);
    return action == ACTION_TOGGLE;
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    (void)column;
    const struct choice *choice = line < 0 ? NULL : pane_item_at(pane, line);
    if (choice)
        choose(browser, choice);
}

static void free_menu(struct overlay *overlay)
{
    struct menu *menu = (struct menu *)overlay;
    for (size_t i = 0; i < menu->choices.count; i++) {
        free(menu->choices.items[i].note);
        free(menu->choices.items[i].label);
        free(menu->choices.items[i].value);
    }
    array_free(&menu->choices);
    buffer_free(&menu->note);
    free(menu);
}

struct menu *menu_new(enum action opener, const char *title)
{
    static const struct pane_kind kind = {step, draw, act, click};
    struct menu *menu = xmalloc(1, sizeof *menu);
    *menu = (struct menu){{{&kind, .line = PANE_MIDDLE}, opener, .free = free_menu}, title};
    return menu;
}

void menu_offer(struct menu *menu, struct span label, enum setting_id setting, const char *value,
                bool is_current)
{
    array_push(&menu->choices,
               (struct choice){text_safe_copy(buffer_span(&menu->note)), text_safe_copy(label),
                               setting, xstrdup(value), is_current});
    menu->note.size = 0;
}

void menu_show(struct browser *browser, struct menu *menu)
{
    menu->overlay.wanted_lines = menu->choices.count + 1;
    menu->overlay.pane.selected = menu->choices.items;
    for (size_t i = 0; i < menu->choices.count; i++)
        if (menu->choices.items[i].is_current)
            menu->overlay.pane.selected = &menu->choices.items[i];
    browser_overlay(browser, &menu->overlay);
}
