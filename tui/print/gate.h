/* --check: the verdicts on the budgets, as text or JSON. */
#pragma once

#include "config/settings.h"

static inline bool gate_is_asked(const struct settings *settings)
{
    return settings->check || settings->max_increase.is_set;
}

/* Returns STATUS_OK or STATUS_OVER_BUDGET once it has printed, or else STATUS_ERROR. */
enum exit_status gate_print(const struct settings *settings, struct profile *loaded,
                            struct profile *projected, struct error *error);
