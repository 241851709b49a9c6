/* Limits on cost and on its growth, and whether a profile keeps to them. */
#pragma once

#include "model/compare/scaling.h"
#include "model/compare/welch.h"

/* In the metric's unit, or a percentage. */
struct limit {
    bool is_set;
    struct quantity quantity;
};

enum budget_scope {
    BUDGET_PROFILE,  /* the whole of it */
    BUDGET_MATCHING, /* each function that the pattern matches, by itself */
    BUDGET_EVERY_FUNCTION,
};

/* Borrows its texts. */
struct budget {
    enum budget_scope scope;
    const char *pattern;
    const char *metric;        /* NULL for the one in force */
    bool of_self;              /* else of the total */
    struct limit max;          /* a percentage is of the grand total */
    struct limit max_increase; /* a percentage is of the old value */
    struct limit min_size;     /* below this on both sides, an increase is not judged */
};

enum outcome {
    OUTCOME_TOO_SMALL, /* below min-size */
    OUTCOME_WITHIN_LIMIT,
    OUTCOME_WITHIN_ERROR, /* past the limit, but noise could explain it */
    OUTCOME_EXCEEDED,
};

/* One limit of one budget, applied to one function or to the whole profile. */
struct verdict {
    const struct budget *budget;
    bool of_increase; /* else of `max` */
    metric_id metric;
    struct scaling scaling;
    function_id function;
    size_t small_count; /* if not 0, the verdict is on the sum of this many small functions */
    bool is_bound;      /* the value is an upper bound, because of a cycle of calls */
    size_t judged;      /* how many functions this limit was applied to */
    enum outcome outcome;
    amount old, new, delta;   /* real values; OLD is scaled */
    amount whole[SIDE_COUNT]; /* the grand totals, likewise, less idle time */
    amount share;             /* NEW as a percentage of its whole */
    double p_value;           /* the chance that noise alone would give such an increase */
    size_t tests; /* how many increases were judged in all, for the Bonferroni correction */
    bool is_significant_alone; /* before that correction, as on the screen */

    amount moved;           /* the part of `old` that came from callees which have vanished */
    function_id moved_from; /* the largest of them */

    /* With several runs on a side. */
    struct welch runs;
    amount detectable;  /* the smallest increase that they detect with 80% power */
    bool detects_limit; /* that is no more than the limit, and so is given as the limit */
    double runs_needed; /* per side, to detect the limit; 0 if no number would */

    const char *distinction; /* "worst", "largest" or "noisiest" of those of its limit, or NULL */
};

struct verdicts {
    ARRAY(struct verdict) list;
};

struct budget_check {
    const struct budget *budgets;
    size_t budget_count;
    const struct profile *filtered; /* without idle stacks */
    const char *metric;             /* the one that the user named, or NULL */
    const struct normalize *normalize;
};

/* Gives, for each limit, a verdict on every function that exceeds it, worst first, or else on the
 * one that comes closest. Passes that need explaining are listed too. Fails wherever a pass would
 * mean nothing. The caller frees the list. */
bool budgets_judge(const struct budget_check *check, struct verdicts *verdicts,
                   struct error *error);

/* The node of the verdict's function, or of any, whose cost grew most or else is largest. NO_NODE
 * if there is none, or the tree is only an estimate. */
node_id verdict_culprit(const struct verdict *verdict, const struct profile *filtered);

static inline const struct limit *verdict_limit(const struct verdict *verdict)
{
    return verdict->of_increase ? &verdict->budget->max_increase : &verdict->budget->max;
}
