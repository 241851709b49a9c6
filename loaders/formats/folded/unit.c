#include "loaders/formats/folded/unit.h"

#include <strings.h>

#include "model/base/memory.h"

static const struct {
    const char *word, *symbol;
} unit_words[] = {
    {"bytes", "B"},         {"nanoseconds", "ns"}, {"microseconds", "us"},
    {"milliseconds", "ms"}, {"seconds", "s"},
};

static bool parse_one(const char *name, struct quantity *one)
{
    for (size_t i = 0; i < ARRAY_LEN(unit_words); i++)
        if (strcasecmp(name, unit_words[i].word) == 0)
            name = unit_words[i].symbol;
    struct buffer text = {0};
    buffer_printf(&text, "1 %s", name);
    bool parsed = quantity_parse(buffer_span(&text), one, &(struct error){0});
    buffer_free(&text);
    return parsed && (one->unit == UNIT_NANOSECONDS || one->unit == UNIT_BYTES);
}

bool weight_unit_parse(const char *name, struct weight_unit *unit, struct error *error)
{
    *unit = (struct weight_unit){{SPAN("samples"), .unit_unknown = true, .is_count = true}, 1};
    if (!name)
        return true;
    struct quantity one;
    if (!parse_one(name, &one))
        return error_set(error,
                         "--unit takes ns, us, ms, s, bytes, KiB, MiB or GiB, not '%s'; for "
                         "samples of a known length, use --period",
                         name);
    unit->metric =
        (struct metric_spec){one.unit == UNIT_BYTES ? SPAN("bytes") : SPAN("time"), one.unit};
    /* Moving the decimal point keeps every digit of a weight such as 0.000000125 s. */
    for (unit->factor = (int64_t)one.value; unit->factor % 10 == 0; unit->factor /= 10)
        unit->shift++;
    return true;
}
