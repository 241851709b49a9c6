/* How much of a change between two sampled profiles could be chance. docs/diff.md has the method.
 */
#pragma once

#include "model/compare/scaling.h"

#define SAMPLING_SIGNIFICANCE 0.05

/* Whether both sides have true sample counts. */
bool sampling_is_known(const struct metric *metric);

/* How many samples a stored value stands for. Only if sampling is known. */
double sampling_count(const struct metric *metric, enum side side, int64_t stored);

/* The chance that sampling alone would make two stored values differ at least this much, after
 * scaling. 0 where sampling is not known: there, every change is real. */
double sampling_p_value(const struct metric *metric, const struct scaling *scaling, int64_t old,
                        int64_t new);
