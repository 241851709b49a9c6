/* What ncprof prints about itself: --help, --version, --list-loaders and --dump-config. */
#pragma once

#include "config/settings.h"

bool about_is_asked(const struct settings *settings);
enum exit_status about_print(const struct settings *settings);
