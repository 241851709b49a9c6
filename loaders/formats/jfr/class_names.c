#include "loaders/formats/jfr/class_names.h"

#include "model/base/memory.h"
#include "model/base/number.h"

static const struct {
    char letter;
    const char *name;
} primitives[] = {{'B', "byte"}, {'C', "char"}, {'D', "double"}, {'F', "float"},
                  {'I', "int"},  {'J', "long"}, {'S', "short"},  {'Z', "boolean"}};

/* Removes a separator and a decimal or hexadecimal number from the end, if they are there. */
static bool take_number(struct span *name, struct span separators)
{
    size_t start = name->size;
    while (start && !span_find(separators, name->data[start - 1]))
        start--;
    struct span number = span_skip(*name, start);
    uint64_t value;
    if (start < 2 || !(span_take_prefix(&number, SPAN("0x")) ? parse_hex(number, &value)
                                                             : span_is_digits(number)))
        return false;
    name->size = start - 1;
    return true;
}

static struct span without_run_numbers(struct span name)
{
    while (take_number(&name, SPAN("/.+"))) {
    }
    struct span stem = name;
    return take_number(&stem, SPAN("$")) && span_ends_with(stem, SPAN("$$Lambda")) ? stem : name;
}

static void add_replacing(struct buffer *out, struct span text, char from, char to)
{
    size_t start = out->size;
    buffer_add(out, text);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == from)
            out->data[i] = to;
}

/* The name of the class in "Ljava/lang/String;", or of the primitive type in "B". */
static struct span element_name(struct span descriptor)
{
    for (size_t i = 0; i < ARRAY_LEN(primitives) && descriptor.size == 1; i++)
        if (descriptor.data[0] == primitives[i].letter)
            return span_of(primitives[i].name);
    if (span_take_suffix(&descriptor, SPAN(";")))
        span_take_prefix(&descriptor, SPAN("L"));
    return descriptor;
}

void jfr_add_class_name(struct buffer *out, struct span name)
{
    size_t dimensions = 0;
    while (span_take_prefix(&name, SPAN("[")))
        dimensions++;
    add_replacing(out, without_run_numbers(dimensions ? element_name(name) : name), '/', '.');
    for (; dimensions; dimensions--)
        buffer_add_text(out, "[]");
}

void jfr_add_source_file(struct buffer *out, struct span name)
{
    struct span outermost = span_take_until(&(struct span){name.data, name.size}, '$');
    if (!span_base_name(outermost).size || without_run_numbers(name).size < name.size ||
        span_ends_with(name, SPAN("$$Lambda")))
        return;
    add_replacing(out, outermost, '.', '/');
    buffer_add_text(out, ".java");
}
