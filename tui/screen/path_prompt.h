/* Asking for the path of a file. Tab completes it, and "~/" is the home folder. */
#pragma once

#include "tui/screen/browser.h"

/* `accept` gets the path, which may be empty, and returns false to keep the prompt open. */
void path_prompt_run(struct browser *browser, const char *label, const char *advice,
                     bool (*accept)(struct browser *browser, const char *path));

/* Asks before a file is replaced, and refuses what is no regular file. */
bool path_may_be_written(struct browser *browser, const char *path);
