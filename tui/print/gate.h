/* --check: the verdicts on the budgets, as text or JSON. */
#pragma once

#include "tui/print/report.h"

/* Returns STATUS_OK or STATUS_OVER_BUDGET once it has printed, or else STATUS_ERROR. */
enum exit_status gate_print(const struct report *report, struct profile *projected,
                            struct error *error);
