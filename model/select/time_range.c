#include "model/select/time_range.h"

#include <math.h>

static bool parse_end(struct span text, struct quantity *end, struct error *error)
{
    if (!quantity_parse(text, end, error))
        return false;
    if (end->unit == UNIT_COUNT && end->value == 0)
        end->unit = UNIT_NANOSECONDS;
    if (end->unit == UNIT_PERCENT)
        return end->value <= 100 ||
               error_set(error, "'%.*s' is past the end, which is 100%%", SPAN_ARG(text));
    return end->unit == UNIT_NANOSECONDS ||
           error_set(
               error,
               "'%.*s' is no time: give it a unit, as in 1.5s or 200ms, or a share, as in 25%%",
               SPAN_ARG(text));
}

bool time_range_parse(struct span text, struct time_range *range, struct error *error)
{
    const char *dots = span_search(text, SPAN(".."));
    if (!dots)
        return error_set(error, "expected a range, as in 1.5s..3s, 25%%.. or ..200ms, found '%.*s'",
                         SPAN_ARG(text));
    struct span from = span_trim(span_between(text.data, dots)),
                to = span_trim(span_between(dots + 2, span_end(text)));
    if (span_starts_with(to, SPAN(".")))
        return error_set(error, "'%.*s' has three dots: write 1s..2s, or 0s..0.5s", SPAN_ARG(text));
    struct time_range parsed = {true, {0, UNIT_NANOSECONDS}, .has_to = to.size > 0};
    if ((from.size && !parse_end(from, &parsed.from, error)) ||
        (to.size && !parse_end(to, &parsed.to, error)))
        return false;
    *range = parsed;
    return true;
}

void time_range_describe(struct buffer *out, const struct time_range *range)
{
    if (!range->is_set)
        return;
    if (range->from.value != 0)
        quantity_describe(out, range->from);
    buffer_add_text(out, "..");
    if (range->has_to)
        quantity_describe(out, range->to);
}

bool time_range_equals(const struct time_range *a, const struct time_range *b)
{
    return a->is_set == b->is_set && a->has_to == b->has_to && a->from.value == b->from.value &&
           a->from.unit == b->from.unit && a->to.value == b->to.value && a->to.unit == b->to.unit;
}

/* An end at or past that of the run is open, whichever end of the range it is. */
static int64_t moment_of(struct quantity end, int64_t duration)
{
    amount time = roundl(end.unit == UNIT_PERCENT ? (amount)duration * end.value / 100 : end.value);
    if (end.value == 0)
        return 0;
    return time >= (amount)duration ? WINDOW_OPEN_END : (int64_t)time;
}

struct window time_range_window(const struct time_range *range, const struct run *run)
{
    int64_t duration = run_duration(run);
    return (struct window){moment_of(range->from, duration),
                           range->has_to ? moment_of(range->to, duration) : WINDOW_OPEN_END, true};
}
