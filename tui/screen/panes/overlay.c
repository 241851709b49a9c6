#include "tui/screen/panes/overlay.h"

#include "model/base/text.h"
#include "tui/screen/browser.h"

enum { SIDEWAYS_STEP = 8 };

struct pen overlay_draw_title(const struct browser *browser, const struct overlay *overlay,
                              struct span title)
{
    struct pen pen = pane_title_pen(&overlay->pane);
    pen_rule(&pen, 1);
    pen_say(&pen, ROLE_TEXT, " ");
    pen_write(&pen, browser_pane(browser) == &overlay->pane ? ROLE_ACCENT : ROLE_TITLE, title);
    pen_say(&pen, ROLE_TEXT, " ");
    return pen;
}

bool overlay_scroll_sideways(size_t *scroll, enum action action)
{
    if (action == ACTION_OPEN || action == ACTION_NAMES_RIGHT)
        *scroll += SIDEWAYS_STEP;
    else if (action == ACTION_CLOSE || action == ACTION_NAMES_LEFT)
        *scroll -= MIN(*scroll, SIDEWAYS_STEP);
    else
        return false;
    return true;
}

struct span overlay_scrolled(struct span text, size_t scroll)
{
    return span_skip(text, scroll ? text_head(text, scroll).size : 0);
}
