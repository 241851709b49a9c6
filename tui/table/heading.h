/* What a header says about a view: the files, the metric, the total and all that is in force. */
#pragma once

#include "config/settings.h"

enum heading_role {
    HEADING_ALARM, /* incomplete: it must never be dropped for lack of room */
    HEADING_FILES,
    HEADING_TOTAL,
    HEADING_CAVEAT,  /* an estimate, containment, a hint */
    HEADING_SETTING, /* a filter, a threshold, a scaling */
};

struct heading_item {
    enum heading_role role;
    char *text; /* safe to show */
};

struct heading {
    ARRAY(struct heading_item) items;
};

struct heading heading_new(const struct settings *settings, const struct view *view);
void heading_free(struct heading *heading);
