/* The names and places of the rows in sight. They are fitted together, so that they read alike. */
#pragma once

#include "tui/screen/panes/table_layout.h"
#include "tui/table/shorten.h"

struct row_words {
    struct buffer name, remarks, place;
};

struct table_names {
    size_t count;
    struct row_words *words;
    struct short_name *names;
    bool has_places; /* if the names need the room, the whole column is left out */
};

struct table_names table_names_new(const struct browser *browser, const struct tree *tree,
                                   const struct table_layout *layout, struct row *first);
void table_names_free(struct table_names *names);
