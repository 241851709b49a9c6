/* Student's t distribution. The degrees of freedom need not be whole. */
#pragma once

/* The chance of a value above `t`. */
double student_tail(double t, double degrees);

/* The value that has this chance above it, for a chance of at most a half. */
double student_quantile(double tail, double degrees);
