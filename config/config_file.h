/* Settings in YAML. */
#pragma once

#include "config/settings.h"

#define FOLDER_FILE_NAME ".ncprof.yaml"

/* Applies the user's file and the folder's, unless `skip_usual`, and then `named` if not NULL. */
bool config_read_files(struct settings *settings, bool skip_usual, const char *named,
                       struct error *error);

bool config_apply(struct settings *settings, struct span yaml, enum setter setter,
                  struct error *error);

/* Appends YAML that gives the same settings. A default that depends on the run is a comment. */
void config_dump(const struct settings *settings, struct buffer *out);

/* The same for only what has been set. A folder's file gets nothing that it must not hold. */
void config_dump_changes(const struct settings *settings, bool is_for_folder, struct buffer *out);
