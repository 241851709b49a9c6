/* The `budgets` section of the configuration, and --max-increase. */
#pragma once

#include "config/settings.h"

extern const struct setting_type setting_type_budgets, setting_type_limit;

/* Those of the configuration and then that of --max-increase, for the caller to free. */
struct budget *settings_budgets(const struct settings *settings, size_t *count);
