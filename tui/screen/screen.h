/* The interactive browser. */
#pragma once

#include "config/settings.h"

/* Loads the files and runs until the user quits. The terminal is restored on every way out. */
enum exit_status screen_run(const struct settings *settings);
