/* Whether the runs of two sides differ by more than the variation between runs: Welch's t-test.
 * docs/runs.md has the method. */
#pragma once

#include "model/metric.h"

/* The values of one side's runs. */
struct run_values {
    const double *items;
    size_t count;
    double quantum; /* the weight of one sample, which puts a floor under the variance; or 0 */
};

struct welch {
    double variances[SIDE_COUNT]; /* of a single run */
    double error;                 /* the standard error of the difference; 0 if that is exact */
    double degrees;
};

/* At least one side must have two runs. A side with one borrows the other's variance. */
struct welch welch_compare(const struct run_values sides[SIDE_COUNT]);

/* The chance of an increase at least this large if nothing has changed. */
double welch_p_value(const struct welch *test, double increase);

/* Half the width of the 95% interval of the difference. */
double welch_margin(const struct welch *test);

/* The increase that a one-sided test at this level finds four times in five. */
double welch_detectable(const struct welch *test, double level);

/* How many runs per side it takes to detect this increase four times in five. */
double welch_runs_needed(const struct welch *test, double level, double increase);
