/* The native-call table, whose rows name C++ functions by their distance from one known symbol. */
#include "loaders/formats/hermes/dump.h"
#include "loaders/symbols/binary.h"
#include "loaders/symbols/demangle.h"
#include "model/base/number.h"

struct native_row {
    int64_t calls, cycles;
    uint64_t offset; /* it wraps if negative */
    struct span name;
};

/* The rows are kept until all are read, because together they tell which binary is the VM. */
struct table {
    struct span fragment; /* of the name of the base symbol */
    ARRAY(struct native_row) rows;
    struct arena texts;
};

static bool take_count(struct span *line, int64_t *count)
{
    return parse_i64(span_take_word(line), count) && *count >= 0;
}

static bool parse_row(struct span line, struct native_row *row)
{
    int64_t per_call;
    if (!take_count(&line, &row->calls) || !take_count(&line, &row->cycles) ||
        !take_count(&line, &per_call))
        return false;
    struct span digits = row->name = span_take_word(&line);
    bool is_negative = span_take_prefix(&digits, SPAN("-"));
    if (!span_take_prefix(&digits, SPAN("0x")) || !parse_hex(digits, &row->offset))
        return false;
    if (is_negative)
        row->offset = 0 - row->offset;
    return span_equal(span_trim(line), SPAN("NativeCall"));
}

static bool resembles_row(struct span line)
{
    return span_ends_with(line, SPAN("NativeCall")) ||
           (is_digit(line.data[0]) && span_search(line, SPAN("0x")));
}

static void read_rows(struct dump_lines *lines, struct table *table)
{
    bool has_rows = false;
    while (dump_next_line(lines) && !dump_headed_by(lines->line)) {
        struct native_row row;
        if (parse_row(lines->line, &row)) {
            has_rows = true;
            row.name = arena_copy(&table->texts, row.name);
            if (row.calls)
                array_push(&table->rows, row);
        } else if (dump_line_is_cut(lines) && is_digit(lines->line.data[0])) {
            dump_cut_short(lines, "the native-call table");
        } else if (resembles_row(lines->line)) {
            load_lose_line(lines->load);
        }
    }
    if (!has_rows) /* even the built-ins that were never called are listed */
        dump_cut_short(lines, "the native-call table");
}

/* From Hermes 0.8 on the class is a template, but the heading still has its old name. */
static bool is_base_symbol(struct span name, struct span fragment)
{
    return !span_find(name, '.') &&
           (span_search(name, fragment) || (span_search(name, SPAN("16ArrayStorageBase")) &&
                                            span_search(name, SPAN("11HermesValue")) &&
                                            span_search(name, SPAN("14ensureCapacity"))));
}

static const struct symbol *find_base(const struct binary *binary, struct span fragment)
{
    for (size_t i = 0; i < binary->functions.symbols.count; i++)
        if (is_base_symbol(binary->functions.symbols.items[i].name, fragment))
            return &binary->functions.symbols.items[i];
    return NULL;
}

/* Names the rows and returns true only if a function starts exactly at each of them. */
static bool name_rows(struct table *table, const struct binary *binary)
{
    const struct symbol *base = find_base(binary, table->fragment);
    if (!base)
        return false;
    struct key_table offsets = {0};
    struct span *names = xmalloc(binary->functions.symbols.count, sizeof *names);
    for (size_t i = binary->functions.symbols.count; i-- > 0;) {
        const struct symbol *symbol = &binary->functions.symbols.items[i];
        names[key_table_intern(&offsets, symbol->start - base->start)] = symbol->name;
    }
    bool fits = true;
    for (size_t i = 0; fits && i < table->rows.count; i++)
        fits = key_table_find(&offsets, table->rows.items[i].offset) != NO_KEY;
    for (size_t i = 0; fits && i < table->rows.count; i++)
        table->rows.items[i].name = names[key_table_find(&offsets, table->rows.items[i].offset)];
    key_table_free(&offsets);
    free(names);
    return fits;
}

static bool add_rows(struct dump_lines *lines, const struct table *table, struct span module)
{
    struct builder *builder = lines->load->builder;
    metric_id calls = builder_calls_metric(lines->load->builder);
    metric_id cycles = dump_metric(lines, "cycles");
    struct buffer scratch = {0};
    bool added = true;
    for (size_t i = 0; added && i < table->rows.count; i++) {
        const struct native_row *row = &table->rows.items[i];
        struct function_spec function = {demangle(row->name, &scratch), .module = module};
        node_id node = builder_child(builder, ROOT_NODE, builder_function(builder, &function));
        added = builder_add(builder, node, calls, row->calls) &&
                builder_add(builder, node, cycles, row->cycles);
    }
    buffer_free(&scratch);
    return added || load_fail_building(lines->load);
}

static bool add_named_rows(struct dump_lines *lines, struct table *table,
                           const struct binaries *binaries)
{
    for (size_t i = 0; i < binaries->count; i++)
        if (name_rows(table, &binaries->items[i]))
            return add_rows(lines, table, binaries->items[i].module);
    if (binaries->count)
        return error_set(&lines->load->error, "%s is not the unstripped VM that was profiled: %s",
                         binaries->items[0].file->path,
                         find_base(&binaries->items[0], table->fragment)
                             ? "its functions are at other offsets"
                             : "it lacks the base symbol that the offsets are relative to");
    load_warn(
        lines->load,
        "functions are shown as offsets: to get names, give the unstripped VM with --binary FILE");
    return add_rows(lines, table, SPAN(""));
}

bool dump_read_native_calls(struct dump_lines *lines)
{
    struct load *load = lines->load;
    struct table table = {0};
    table.fragment = arena_copy(&table.texts, span_take_last_word(&lines->line));
    read_rows(lines, &table);
    struct binaries binaries;
    bool added = binaries_open(&binaries, load) && add_named_rows(lines, &table, &binaries);
    builder_detail(load->builder, ROOT_NODE,
                   &(struct detail_spec){SPAN("cycles"), DETAIL_ANY,
                                         SPAN("measured only for each function's last call")});
    binaries_close(&binaries);
    array_free(&table.rows);
    arena_free(&table.texts);
    return added;
}
