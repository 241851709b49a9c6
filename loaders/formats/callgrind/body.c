/* The lines that name functions and give their costs. */
#include "loaders/formats/callgrind/reader.h"
#include "model/base/number.h"

enum { DIGITS_THAT_CANNOT_OVERFLOW = 18 };

enum name_role { ROLE_CURRENT, ROLE_INLINED, ROLE_TARGET, ROLE_JUMP };

static const struct name_key {
    char key[4];
    enum name_kind kind;
    enum name_role role;
} name_keys[] = {
    {"cfn", NAME_FUNCTION, ROLE_TARGET}, {"fn", NAME_FUNCTION, ROLE_CURRENT},
    {"fl", NAME_FILE, ROLE_CURRENT},     {"cfl", NAME_FILE, ROLE_TARGET},
    {"cfi", NAME_FILE, ROLE_TARGET},     {"fi", NAME_FILE, ROLE_INLINED},
    {"fe", NAME_FILE, ROLE_INLINED},     {"cob", NAME_OBJECT, ROLE_TARGET},
    {"ob", NAME_OBJECT, ROLE_CURRENT},   {"jfi", NAME_FILE, ROLE_JUMP},
    {"jfn", NAME_FUNCTION, ROLE_JUMP},
};

bool callgrind_expected(struct reader *reader, const char *what, struct span found)
{
    struct load *load = reader->load;
    return error_at(&load->error, input_position(load->input, reader->line, found.data),
                    "expected %s, found '%.*s'", what, SPAN_ARG(found));
}

bool callgrind_parse_number(struct span text, int64_t *value)
{
    if (!span_take_prefix(&text, SPAN("0x")))
        return parse_i64(text, value);
    uint64_t bits;
    if (!parse_hex(text, &bits) || bits > INT64_MAX)
        return false;
    *value = (int64_t)bits;
    return true;
}

static vertex_id current_vertex(struct reader *reader)
{
    if (reader->vertex == NO_KEY)
        reader->vertex = names_vertex(&reader->names, reader->place);
    xdebug_open_block(&reader->single_calls, reader->vertex);
    return reader->vertex;
}

static bool read_name(struct reader *reader, const struct name_key *key, struct span value)
{
    string_id name;
    if (!names_read(&reader->names, key->kind, value, &name))
        return callgrind_expected(reader, "a name, or a number that has been given one", value);
    if (key->role == ROLE_CURRENT) {
        reader->place.names[key->kind] = name;
        reader->inlined_file = reader->place.names[NAME_FILE];
        reader->vertex = NO_KEY;
        reader->site = NO_FRAME;
        xdebug_close_block(&reader->single_calls);
    } else if (key->role == ROLE_INLINED) {
        reader->inlined_file = name;
        reader->site = NO_FRAME;
    } else if (key->role == ROLE_TARGET) {
        reader->target.names[key->kind] = name;
        reader->has_target[key->kind] = true;
    }
    return true;
}

static bool count_calls(struct reader *reader, vertex_id callee, int64_t count)
{
    if (reader->calls_metric == NO_METRIC)
        reader->calls_metric = builder_calls_metric(reader->load->builder);
    return (call_graph_add_inclusive(&reader->graph, reader->call, reader->calls_metric, count) &&
            call_graph_add_self(&reader->graph, callee, reader->calls_metric, count)) ||
           load_fail_building(reader->load);
}

static bool read_call(struct reader *reader, struct span value)
{
    struct span word = span_take_word(&value);
    int64_t count;
    if (!callgrind_parse_number(word, &count) || count < 0)
        return callgrind_expected(reader, "a number of calls", word);
    if (!reader->has_target[NAME_FUNCTION])
        return callgrind_expected(reader, "a 'cfn=' line before the first call", reader->line);
    if (!reader->has_target[NAME_OBJECT])
        reader->target.names[NAME_OBJECT] = reader->place.names[NAME_OBJECT];
    if (!reader->has_target[NAME_FILE])
        reader->target.names[NAME_FILE] = reader->inlined_file;
    reader->has_target[NAME_OBJECT] = reader->has_target[NAME_FILE] = false;

    vertex_id caller = current_vertex(reader);
    vertex_id callee = names_vertex(&reader->names, reader->target);
    reader->call = call_graph_call(&reader->graph, caller, callee);
    reader->callee = vertex_frame(&reader->graph, callee);
    xdebug_add_callee(&reader->single_calls, callee, count);
    return count == 0 || count_calls(reader, callee, count);
}

bool callgrind_read_specification(struct reader *reader, struct span key, struct span value)
{
    if (reader->call != NO_KEY)
        return callgrind_expected(reader, "the cost of the call above", reader->line);
    if (span_equal(key, SPAN("calls")))
        return read_call(reader, value);
    char padded[sizeof name_keys->key] = "";
    if (key.size >= sizeof padded)
        return true;
    for (size_t i = 0; i < key.size; i++)
        padded[i] = key.data[i];
    for (size_t i = 0; i < ARRAY_LEN(name_keys); i++)
        if (memcmp(padded, name_keys[i].key, sizeof padded) == 0)
            return read_name(reader, &name_keys[i], value);
    return true;
}

/* Nearly all of a file is short decimal numbers, so this reads those while it finds their end. */
static inline struct span take_field(struct span *rest, int64_t *value, bool *is_decimal)
{
    *rest = span_trim_start(*rest);
    const char *at = rest->data, *end = span_end(*rest);
    uint64_t number = 0;
    for (; at < end && is_digit(*at); at++)
        number = number * 10 + (uint64_t)(*at - '0');
    const char *digits_end = at;
    while (at < end && !is_blank(*at))
        at++;
    struct span field = span_between(rest->data, at);
    *rest = span_between(at, end);
    *value = (int64_t)number;
    *is_decimal = at == digits_end && field.size <= DIGITS_THAT_CANNOT_OVERFLOW;
    return field;
}

/* "12", "0xc", "+2" or "-2" from the one before, or "*" for the same. */
static bool read_position(struct span text, int64_t *position)
{
    if (text.data[0] == '*')
        return text.size == 1;
    char sign = text.data[0];
    text = span_skip(text, sign == '+' || sign == '-');
    uint64_t number;
    if (!(span_take_prefix(&text, SPAN("0x")) ? parse_hex(text, &number)
                                              : parse_u64(text, &number)))
        return false;
    *position = (int64_t)(sign == '+'   ? (uint64_t)*position + number
                          : sign == '-' ? (uint64_t)*position - number
                                        : number);
    return true;
}

static uint32_t current_line(const struct reader *reader)
{
    return reader->line_number > 0 && reader->line_number <= UINT32_MAX
               ? (uint32_t)reader->line_number
               : 0;
}

static void add_to_line(struct reader *reader, metric_id metric, int64_t cost)
{
    struct builder *builder = reader->load->builder;
    if (!reader->site) {
        struct site_spec site = {
            .file = symbols_string(builder_symbols(builder), reader->inlined_file)};
        frame_id function = vertex_frame(&reader->graph, reader->vertex);
        bool is_own = reader->inlined_file == reader->place.names[NAME_FILE];
        reader->site = is_own ? function : builder_site(builder, function, &site);
    }
    graph_lines_add(&reader->lines, &(struct graph_line){reader->site, current_line(reader),
                                                         reader->callee, metric, SIDE_NEW, cost});
}

static bool add_cost(struct reader *reader, struct event *event, int64_t cost)
{
    if (__builtin_mul_overflow(cost, event->factor, &cost))
        return builder_fail_overflow(reader->load->builder, event->metric);
    if (current_line(reader))
        add_to_line(reader, event->metric, cost);
    if (reader->call != NO_KEY)
        return call_graph_add_inclusive(&reader->graph, reader->call, event->metric, cost);
    xdebug_add_cost(&reader->single_calls, event->metric, cost);
    event->sum += (uint64_t)cost;
    return call_graph_add_self(&reader->graph, reader->vertex, event->metric, cost);
}

bool callgrind_read_costs(struct reader *reader)
{
    current_vertex(reader);
    reader->is_closed &= reader->is_xdebug;
    struct span rest = reader->line;
    for (size_t column = 0; rest.size; column++) {
        int64_t cost;
        bool is_decimal;
        struct span field = take_field(&rest, &cost, &is_decimal);
        if (column < reader->position_count) {
            int64_t position = is_decimal ? cost : reader->line_number;
            if (!is_decimal && !read_position(field, &position))
                return callgrind_expected(reader, "a position", field);
            if (column == reader->line_column)
                reader->line_number = position;
            continue;
        }
        size_t event = column - reader->position_count;
        if (event == reader->events.count)
            return callgrind_expected(reader, "no more costs than 'events:' names", field);
        if (!is_decimal && !callgrind_parse_number(field, &cost))
            return callgrind_expected(reader, "a whole number below 2^63", field);
        if (cost && !add_cost(reader, &reader->events.items[event], cost))
            return load_fail_building(reader->load);
    }
    xdebug_note_line(&reader->single_calls, current_line(reader), reader->call != NO_KEY);
    reader->call = NO_KEY;
    reader->callee = NO_FRAME;
    return true;
}
