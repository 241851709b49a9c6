/* From settings to a view, in the steps that the screen and --print share:
 *
 *     load -> recording -> select -> profile -> filter -> zoom -> view
 *
 * The caller releases what each step returns. `unmatched` may be NULL, and gets a line for each
 * pattern that matches nothing. */
#pragma once

#include "config/settings.h"
#include "loaders/load.h"
#include "model/annotate/place_costs.h"

/* The files as one recording, merged or compared. */
struct recording *session_load(const struct settings *settings, struct progress *progress,
                               struct error *error);

/* The same, for settings that will not change, so that what they do not show can be left out. */
struct recording *session_load_to_print(const struct settings *settings, bool shows_only_functions,
                                        struct error *error);

/* One of the files by itself. */
struct recording *session_load_one(const struct settings *settings, const char *path,
                                   struct error *error);

/* The samples of the chosen times, labels and threads, in their groups. A label from a file that
 * the recording lacks is left inactive. */
struct profile *session_select(const struct settings *settings, struct recording *recording,
                               struct buffer *unmatched, struct error *error);

/* The granularity of the settings, or functions if the profile has no names for it. */
enum granularity session_granularity(const struct settings *settings,
                                     const struct profile *profile);

/* The selected profile through dedup and the filters, in rows of the chosen granularity. */
struct profile *session_filter(const struct settings *settings, struct profile *selected,
                               const struct progress *progress, struct buffer *unmatched,
                               struct error *error);

/* Those two steps, and then the zoom. */
struct profile *session_project(const struct settings *settings, struct recording *recording,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error);

/* What lies under a node of the filtered profile, with the sites that dedup has merged. The caller
 * frees the scope, even after a failure. */
bool session_sites(const struct settings *settings, struct profile *selected,
                   struct profile *filtered, node_id top, struct site_scope *scope,
                   struct error *error);
bool session_project_sites(const struct settings *settings, struct recording *recording,
                           struct buffer *unmatched, struct site_scope *scope, struct error *error);

/* Whether two settings agree on all that a step depends on, so that it need not run again. */
bool session_same_load(const struct settings *a, const struct settings *b);
bool session_same_selection(const struct settings *a, const struct settings *b);
bool session_same_filters(const struct settings *a, const struct settings *b);
bool session_same_projection(const struct settings *a,
                             const struct settings *b); /* and selection */

bool session_merges_threads(const struct settings *settings, const struct recording *recording);

/* Whether --group-by is in force. */
bool session_groups_by_keys(const struct settings *settings, const struct recording *recording);

/* Fails for what was demanded but cannot apply to the profile, such as a time threshold without a
 * time. A default from a file that cannot apply is left inactive. */
bool session_view_options(const struct settings *settings, const struct profile *profile,
                          struct view_options *options, struct error *error);
