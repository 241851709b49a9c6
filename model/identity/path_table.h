/* Which file or module of one profile is which of another, although the folders above them differ.
 */
#pragma once

#include "model/symbols.h"

enum path_presence { PATH_IS_KNOWN = 1 << 0, PATH_IS_ADDED = 1 << 1 };

/* The paths of the profiles so far, and of one that is being added. All zeros is none. */
struct path_table {
    ARRAY(string_id) list;
    ARRAY(uint8_t) presence;       /* by string */
    ARRAY(string_id) counterparts; /* by string, in both directions; NO_STRING if there is none */
};

/* Notes a path of the profile that is being added. */
void path_table_add(struct path_table *paths, string_id path);

/* Pairs each added path with itself if it is known, else with the one known path that shares the
 * longest end with it. A path whose folder both sides have has not moved, and stays alone. */
void path_table_match(struct path_table *paths, const struct symbols *symbols);

/* Pairs the two, if neither has a counterpart yet. */
void path_table_pair(struct path_table *paths, string_id known, string_id added);

/* The known path that an added one corresponds to, or else the added one. */
string_id path_table_resolve(const struct path_table *paths, string_id added);

/* The added paths that have no counterpart become known, and the next profile can be added. */
void path_table_settle(struct path_table *paths);

void path_table_free(struct path_table *paths);
