#include "model/view/column.h"

/* The name of a metric may hold slashes of its own, as "cpu_core/cycles/" does. */
bool column_find(struct column *column, const struct metrics *metrics, const char *name,
                 struct error *error)
{
    *column = (struct column){name, metrics_find(metrics, name), NO_METRIC, 1};
    for (const char *slash = name; column->metric == NO_METRIC && (slash = strchr(slash, '/'));
         slash++) {
        char *dividend = span_copy(span_between(name, slash));
        column->divisor = metrics_find(metrics, slash + 1);
        column->metric = column->divisor == NO_METRIC ? NO_METRIC : metrics_find(metrics, dividend);
        free(dividend);
    }
    if (column->metric != NO_METRIC)
        return true;
    struct buffer names = {0};
    metrics_list(metrics, &names);
    error_set(error, "the column '%s' is neither a metric nor a ratio of two; this profile has: %s",
              name, buffer_text(&names));
    buffer_free(&names);
    return false;
}
