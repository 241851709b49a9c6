/* Settings in YAML. */
#pragma once

#include "config/settings.h"

/* Applies the user's file and the folder's, unless `skip_usual`, and then `named` if not NULL. */
bool config_read_files(struct settings *settings, bool skip_usual, const char *named,
                       struct error *error);

bool config_apply(struct settings *settings, struct span yaml, enum setter setter,
                  struct error *error);

/* Appends YAML that gives the same settings. A default that depends on the run is a comment. */
void config_dump(const struct settings *settings, struct buffer *out);
