#include "model/select/time_range.h"

#include <inttypes.h>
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
           error_set(error,
                     "'%.*s' is not a time: add a unit, as in 1.5s or 200ms, or give a percentage",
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

void time_range_add_moment(struct buffer *out, int64_t time)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    int64_t size = 1;
    for (; unit + 1 < ARRAY_LEN(units) && time / size >= 1000; unit++)
        size *= 1000;
    buffer_add_i64(out, time / size);
    int64_t fraction = time % size;
    int digits = 3 * (int)unit;
    for (; fraction && fraction % 10 == 0; digits--)
        fraction /= 10;
    if (fraction)
        buffer_printf(out, ".%0*" PRId64, digits, fraction);
    buffer_add_text(out, time ? units[unit] : "");
}

static void describe_end(struct buffer *out, struct quantity end)
{
    if (end.unit == UNIT_NANOSECONDS && end.value < INT64_MAX)
        time_range_add_moment(out, llroundl(end.value));
    else
        quantity_describe(out, end);
}

void time_range_describe(struct buffer *out, const struct time_range *range)
{
    if (!range->is_set)
        return;
    if (range->from.value != 0 || !range->has_to)
        describe_end(out, range->from);
    buffer_add_text(out, "..");
    if (range->has_to)
        describe_end(out, range->to);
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

struct time_range time_range_between(int64_t from, int64_t to, int64_t duration)
{
    struct time_range range = {true, {(amount)from, UNIT_NANOSECONDS}, .has_to = to < duration};
    if (range.has_to)
        range.to = (struct quantity){(amount)to, UNIT_NANOSECONDS};
    return range;
}

struct interval time_range_interval(const struct time_range *range, int64_t duration)
{
    int64_t from = MIN(moment_of(range->from, duration), duration - 1),
            to = range->has_to ? MIN(moment_of(range->to, duration), duration) : duration;
    return (struct interval){from, MAX(to - from, 1)};
}

struct window time_range_window(const struct time_range *range, const struct run *run)
{
    int64_t duration = run_duration(run);
    return (struct window){moment_of(range->from, duration),
                           range->has_to ? moment_of(range->to, duration) : WINDOW_OPEN_END, true};
}
