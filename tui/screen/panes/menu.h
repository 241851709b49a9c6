/* A list of choices, each of which changes a setting. */
#pragma once

#include "config/settings.h"
#include "tui/screen/panes/overlay.h"

struct choice {
    char *note, *label; /* safe to show */
    enum setting_id setting;
    char *value;
    bool is_current;
};

struct menu {
    struct overlay overlay;
    const char *title;
    ARRAY(struct choice) choices;
    struct buffer note; /* for the next choice: it stands before the label */
};

/* The title is borrowed. */
struct menu *menu_new(enum action opener, const char *title);

void menu_offer(struct menu *menu, struct span label, enum setting_id setting, const char *value,
                bool is_current);

/* The browser takes it over. */
void menu_show(struct browser *browser, struct menu *menu);
