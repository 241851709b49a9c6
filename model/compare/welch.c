#include "model/compare/welch.h"

#include <math.h>

#include "model/compare/student.h"

#define MISS_RATE 0.2
#define ENDLESS_DEGREES 1e6

/* Sampling at a fixed rate varies less than a Poisson count, whose variance is its mean. */
#define SHARE_OF_POISSON 0.5

static double variance_of(struct run_values runs, double *floor)
{
    double mean = 0, squares = 0;
    for (size_t i = 0; i < runs.count; i++) {
        double step = runs.items[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * (runs.items[i] - mean);
    }
    *floor = SHARE_OF_POISSON * fabs(mean) * runs.quantum;
    return runs.count > 1 ? fmax(squares / (double)(runs.count - 1), *floor) : 0;
}

struct welch welch_compare(const struct run_values sides[SIDE_COUNT])
{
    struct welch test = {0};
    double floors[SIDE_COUNT], sum = 0, weighted_squares = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        test.variances[side] = variance_of(sides[side], &floors[side]);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (sides[side].count == 1) {
            test.variances[side] = fmax(test.variances[!side], floors[side]);
            test.degrees = (double)sides[!side].count - 1;
        }
        double part = test.variances[side] / (double)sides[side].count;
        sum += part;
        weighted_squares += part * part / fmax((double)sides[side].count - 1, 1);
    }
    test.error = sqrt(sum);
    if (test.degrees == 0)
        test.degrees = sum > 0 ? sum * sum / weighted_squares : 1;
    return test;
}

double welch_p_value(const struct welch *test, double increase)
{
    return test->error > 0 ? student_tail(increase / test->error, test->degrees) : increase <= 0;
}

double welch_margin(const struct welch *test)
{
    return test->error > 0 ? student_quantile(0.025, test->degrees) * test->error : 0;
}

double welch_detectable(const struct welch *test, double level)
{
    return (student_quantile(level, test->degrees) + student_quantile(MISS_RATE, test->degrees)) *
           test->error;
}

/* The normal approximation, with Guenther's correction for small samples. */
double welch_runs_needed(const struct welch *test, double level, double increase)
{
    double critical = student_quantile(level, ENDLESS_DEGREES);
    double distance = (critical + student_quantile(MISS_RATE, ENDLESS_DEGREES)) / increase;
    return fmax(ceil(distance * distance * (test->variances[SIDE_NEW] + test->variances[SIDE_OLD]) +
                     critical * critical / 4),
                2);
}
