#include "model/identity/granularity.h"

#include "model/base/key_table.h"
#include "model/identity/packages.h"

const char *const granularity_names[GRANULARITY_COUNT] = {"function", "line", "file", "module",
                                                          "package"};

struct span granule_of(const struct function_spec *function, enum granularity granularity)
{
    return granularity == GRANULARITY_FILE     ? function->file
           : granularity == GRANULARITY_MODULE ? function->module
                                               : package_of(function);
}

struct span granule_name(const struct function_spec *function, enum granularity granularity)
{
    struct span name = granule_of(function, granularity);
    return name.size                           ? name
           : granularity == GRANULARITY_FILE   ? SPAN("[no file]")
           : granularity == GRANULARITY_MODULE ? SPAN("[no module]")
                                               : SPAN("[no package]");
}

/* The discriminator holds the granularity and, for a line, its function. */
struct function_spec granule_spec(struct span name, enum granularity granularity)
{
    return (struct function_spec){name, .flags = FUNCTION_GRANULE,
                                  .discriminator = key_of_pair(granularity, NO_FUNCTION)};
}

struct function_spec line_spec(const struct symbols *symbols, frame_id frame, uint32_t line)
{
    function_id function = frame_function_id(symbols, frame);
    struct function_spec spec = symbols_function_spec(symbols, function);
    spec.file = symbols_string(symbols, frame_file(symbols, frame));
    spec.line = line;
    spec.flags |= FUNCTION_GRANULE;
    spec.discriminator = key_of_pair(GRANULARITY_LINE, function);
    return spec;
}

enum granularity function_granularity(const struct function *function)
{
    return function->flags & FUNCTION_GRANULE ? (enum granularity)key_high(function->discriminator)
                                              : GRANULARITY_FUNCTION;
}

function_id function_of_line(const struct symbols *symbols, function_id function)
{
    const struct function *line = &symbols->functions.items[function];
    return function_granularity(line) == GRANULARITY_LINE ? key_low(line->discriminator) : function;
}
