/* From settings to a view, in the steps that the screen and --print share. */
#pragma once

#include "config/settings.h"
#include "loaders/load.h"

/* The files as one profile, merged or compared. The caller releases it. */
struct profile *session_load(const struct settings *settings, struct progress *progress,
                             struct error *error);

/* One of the files by itself. */
struct profile *session_load_one(const struct settings *settings, const char *path,
                                 struct error *error);

/* Whether two settings load alike, so that session_load() need not run again. */
bool session_same_load(const struct settings *a, const struct settings *b);

/* The loaded profile through dedup and the filters; see profile_project(). The caller releases it.
 */
struct profile *session_filter(const struct settings *settings, struct profile *loaded,
                               const struct progress *progress, struct buffer *unmatched,
                               struct error *error);

/* The same, and then through the zoom. */
struct profile *session_project(const struct settings *settings, struct profile *loaded,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error);

bool session_merges_threads(const struct settings *settings, const struct profile *loaded);

/* Whether two settings filter alike, so that session_filter() need not run again. */
bool session_same_projection(const struct settings *a, const struct settings *b);

/* Fails for what was demanded but cannot apply to the loaded profile, such as a time threshold
 * without a time. A default from a file that cannot apply is left inactive. */
bool session_view_options(const struct settings *settings, struct profile *loaded,
                          struct view_options *options, struct error *error);
