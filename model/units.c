#include "model/units.h"

#include <math.h>
#include <strings.h>

#include "model/base/memory.h"
#include "model/base/number.h"

struct multiple {
    const char *name;
    enum unit unit;
    int64_t size;
    bool shown; /* the others are only read */
};

/* The multiples that are shown stand in rising order within their unit. */
static const struct multiple multiples[] = {
    {"ns", UNIT_NANOSECONDS, 1, true},
    {"us", UNIT_NANOSECONDS, 1000, true},
    {"ms", UNIT_NANOSECONDS, 1000000, true},
    {"s", UNIT_NANOSECONDS, 1000000000, true},
    {"\xc2\xb5s", UNIT_NANOSECONDS, 1000, false},
    {"\xce\xbcs", UNIT_NANOSECONDS, 1000, false},
    {"sec", UNIT_NANOSECONDS, 1000000000, false},
    {"min", UNIT_NANOSECONDS, 60000000000, false},
    {"B", UNIT_BYTES, 1, true},
    {"KiB", UNIT_BYTES, INT64_C(1) << 10, true},
    {"MiB", UNIT_BYTES, INT64_C(1) << 20, true},
    {"GiB", UNIT_BYTES, INT64_C(1) << 30, true},
    {"TiB", UNIT_BYTES, INT64_C(1) << 40, true},
    {"PiB", UNIT_BYTES, INT64_C(1) << 50, true},
    {"kB", UNIT_BYTES, 1000, false},
    {"MB", UNIT_BYTES, 1000000, false},
    {"GB", UNIT_BYTES, 1000000000, false},
    {"%", UNIT_PERCENT, 1, true},
    {"", UNIT_COUNT, 1, true},
};

enum { MILLION = 1000000 };

/* Appends the value to `decimals` places, less its trailing zeros if `trim`. */
static void add_fixed(struct buffer *out, amount value, int decimals, bool trim, bool grouped)
{
    if (!(fabsl(value) <= INT64_MAX)) {
        buffer_printf(out, "%.0Lf", value);
        return;
    }
    int64_t nearest = llrintl(value);
    if (trim && (amount)nearest == value) {
        (grouped ? buffer_add_grouped : buffer_add_i64)(out, nearest);
        return;
    }
    int64_t one = 1;
    for (int i = 0; i < decimals; i++)
        one *= 10;
    int64_t whole = (int64_t)fabsl(value);
    int64_t fraction = (int64_t)((fabsl(value) - (amount)whole) * (amount)one + 0.5L);
    whole += fraction / one;
    fraction %= one;
    if (value < 0 && (whole || fraction))
        buffer_add_char(out, '-');
    (grouped ? buffer_add_grouped : buffer_add_i64)(out, whole);
    for (; trim && decimals && fraction % 10 == 0; decimals--)
        fraction /= 10;
    if (decimals)
        buffer_printf(out, ".%0*d", decimals, (int)fraction);
}

static void add_three_digits(struct buffer *out, amount value)
{
    amount size = fabsl(value);
    add_fixed(out, value, size >= 99.95L ? 0 : size >= 9.995L ? 1 : 2, false, true);
}

/* The largest multiple that the value reaches or, if `exact`, that divides it. */
static const struct multiple *multiple_for(amount value, enum unit unit, bool exact)
{
    const struct multiple *best = NULL;
    for (const struct multiple *m = multiples; m < multiples + ARRAY_LEN(multiples); m++) {
        if (m->unit != unit || !m->shown)
            continue;
        /* Three digits of the multiple below must do: 1,010 KiB is shown as 0.99 MiB. */
        bool reached = best && fabsl(value) >= (amount)best->size * 999.5L;
        if (!best || (reached && (!exact || fmodl(value, (amount)m->size) == 0)))
            best = m;
    }
    return best;
}

void units_add_readable(struct buffer *out, amount value, enum unit unit)
{
    if (unit == UNIT_COUNT || value == 0) {
        add_fixed(out, value, fabsl(value) < 0.001L ? 6 : 3, true, true);
        return;
    }
    const struct multiple *multiple = multiple_for(value, unit, false);
    if (multiple->size == 1)
        add_fixed(out, value, 1, true, true);
    else
        add_three_digits(out, value / (amount)multiple->size);
    buffer_printf(out, " %s", multiple->name);
}

void units_add_thousands(struct buffer *out, amount value, enum unit unit)
{
    if (unit != UNIT_COUNT || fabsl(value) < 999.5L) {
        units_add_readable(out, value, unit);
        return;
    }
    const char *prefix = "kMGTPE";
    for (value /= 1000; fabsl(value) >= 999.5L && prefix[1]; prefix++)
        value /= 1000;
    add_three_digits(out, value);
    buffer_printf(out, " %c", *prefix);
}

void units_add_compact(struct buffer *out, amount value, enum unit unit)
{
    if (unit == UNIT_COUNT && fabsl(value) >= 999.5L && fabsl(value) < MILLION - 0.5L)
        add_fixed(out, value, fabsl(value) < 9999.5L ? 1 : 0, true, true);
    else
        units_add_thousands(out, value, unit);
}

void units_add_share(struct buffer *out, amount percent)
{
    add_fixed(out, percent, 1, false, false);
}

void units_add_plain(struct buffer *out, amount value)
{
    add_fixed(out, value, 6, true, false);
}

static const struct multiple *multiple_named(struct span name)
{
    for (const struct multiple *m = multiples; m < multiples + ARRAY_LEN(multiples); m++)
        if (strlen(m->name) == name.size && strncasecmp(m->name, name.data, name.size) == 0)
            return m;
    return NULL;
}

bool quantity_parse(struct span text, struct quantity *quantity, struct error *error)
{
    text = span_trim(text);
    if (span_starts_with(text, SPAN("-")))
        return error_set(error, "'%.*s' is negative", SPAN_ARG(text));
    if (span_find(text, ','))
        return error_set(error,
                         "the comma in '%.*s' is ambiguous: write decimals with a point and "
                         "no separator between thousands",
                         SPAN_ARG(text));
    span_take_prefix(&text, SPAN("+"));
    size_t number_size = text.size;
    while (number_size && !is_digit(text.data[number_size - 1]))
        number_size--;
    struct span number = span_first(text, number_size);
    struct span name = span_trim(span_skip(text, number_size));

    int64_t digits;
    amount value;
    if (parse_decimal(number, 9, &digits))
        value = (amount)digits;
    else if (parse_decimal(number, 0, &digits))
        value = (amount)digits * 1e9L;
    else
        return error_set(error, "expected a number, found '%.*s'", SPAN_ARG(text));
    const struct multiple *multiple = multiple_named(name);
    if (!multiple)
        return error_set(error, "unknown unit '%.*s': use ns, us, ms, s, B, KiB, MiB, GiB or %%",
                         SPAN_ARG(name));
    *quantity = (struct quantity){value * (amount)multiple->size / 1e9L, multiple->unit};
    return true;
}

void quantity_describe(struct buffer *out, struct quantity quantity)
{
    const struct multiple *multiple = multiple_for(quantity.value, quantity.unit, true);
    add_fixed(out, quantity.value / (amount)multiple->size, 9, true, false);
    if (quantity.value != 0 || quantity.unit == UNIT_PERCENT)
        buffer_add_text(out, multiple->name);
}
