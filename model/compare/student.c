#include "model/compare/student.h"

#include <math.h>

enum { MOST_STEPS = 300 };

#define TINY 1e-300
#define CLOSE_ENOUGH 1e-11

static double log_beta(double a, double b)
{
    int sign;
    return lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
}

/* The regularised incomplete beta function, as a continued fraction by Lentz's method. It converges
 * quickly for an x below the mean. */
static double beta_fraction(double x, double a, double b)
{
    double value = 1, above = 1, below = 0;
    for (int step = 1; step < MOST_STEPS; step++) {
        double m = floor(step / 2.0);
        double term = step % 2 ? -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
                               : m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
        below = 1 + term * below;
        above = 1 + term / above;
        below = 1 / (fabs(below) < TINY ? TINY : below);
        above = fabs(above) < TINY ? TINY : above;
        value *= above * below;
        if (fabs(above * below - 1) < CLOSE_ENOUGH)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) - log_beta(a, b)) / a / value;
}

double student_tail(double t, double degrees)
{
    double x = degrees / (degrees + t * t), a = degrees / 2, b = 0.5;
    double both =
        x < (a + 1) / (a + b + 2) ? beta_fraction(x, a, b) : 1 - beta_fraction(1 - x, b, a);
    return t > 0 ? both / 2 : 1 - both / 2;
}

/* The tail is convex, so Newton's method from below never overshoots. */
double student_quantile(double tail, double degrees)
{
    double t = 0, scale = exp(-log_beta(degrees / 2, 0.5)) / sqrt(degrees);
    for (int step = 0; step < MOST_STEPS; step++) {
        double density = scale * pow(1 + t * t / degrees, -(degrees + 1) / 2);
        double move = (student_tail(t, degrees) - tail) / density;
        t += move;
        if (move < t * 1e-9)
            break;
    }
    return t;
}
