/* The lines that name functions and give their costs. */
#include "loaders/formats/callgrind/reader.h"
#include "model/base/number.h"

enum name_role { ROLE_CURRENT, ROLE_INLINED, ROLE_TARGET, ROLE_JUMP };

static const struct name_key {
    struct span key;
    enum name_kind kind;
    enum name_role role;
} name_keys[] = {
    {{"cfn", 3}, NAME_FUNCTION, ROLE_TARGET}, {{"fn", 2}, NAME_FUNCTION, ROLE_CURRENT},
    {{"fl", 2}, NAME_FILE, ROLE_CURRENT},     {{"cfl", 3}, NAME_FILE, ROLE_TARGET},
    {{"cfi", 3}, NAME_FILE, ROLE_TARGET},     {{"fi", 2}, NAME_FILE, ROLE_INLINED},
    {{"fe", 2}, NAME_FILE, ROLE_INLINED},     {{"cob", 3}, NAME_OBJECT, ROLE_TARGET},
    {{"ob", 2}, NAME_OBJECT, ROLE_CURRENT},   {{"jfi", 3}, NAME_FILE, ROLE_JUMP},
    {{"jfn", 3}, NAME_FUNCTION, ROLE_JUMP},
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

static inline vertex_id current_vertex(struct reader *reader)
{
    if (reader->vertex.id == NO_KEY) {
        reader->vertex = names_vertex(&reader->names, &reader->place);
        xdebug_open_block(&reader->single_calls, reader->vertex.id);
    }
    return reader->vertex.id;
}

static bool read_name(struct reader *reader, const struct name_key *key, struct span value)
{
    string_id name;
    if (!names_read(&reader->names, key->kind, value, &name))
        return callgrind_expected(reader, "a name, or a name id that is already defined", value);
    if (key->role == ROLE_CURRENT) {
        reader->place.names[key->kind] = name;
        reader->inlined_file = reader->place.names[NAME_FILE];
        reader->vertex.id = NO_KEY;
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

static void count_calls(struct reader *reader, int64_t count)
{
    if (reader->calls_metric == NO_METRIC)
        reader->calls_metric = builder_calls_metric(reader->load->builder);
    cost_queue_add(reader->costs, (struct cost_item){count, reader->calls_metric, true});
}

/* Nearly all of a file is short decimal numbers, so those are read while their end is found. */
static inline bool take_decimal(struct span *rest, int64_t *value)
{
    struct span after = *rest;
    uint64_t number;
    if (!span_take_u64(&after, &number) || number > INT64_MAX ||
        (after.size && !is_blank(after.data[0])))
        return false;
    *value = (int64_t)number;
    *rest = span_trim_start(after);
    return true;
}

static inline bool take_number(struct reader *reader, struct span *rest, const char *what,
                               int64_t *value)
{
    if (take_decimal(rest, value))
        return true;
    struct span word = span_take_word(rest);
    *rest = span_trim_start(*rest);
    return callgrind_parse_number(word, value) || callgrind_expected(reader, what, word);
}

static bool read_call(struct reader *reader, struct span value)
{
    int64_t count;
    struct span rest = value;
    if (!take_number(reader, &rest, "a number of calls", &count))
        return false;
    if (count < 0)
        return callgrind_expected(reader, "a number of calls", span_take_word(&value));
    if (!reader->has_target[NAME_FUNCTION])
        return callgrind_expected(reader, "a 'cfn=' line before the first call", reader->line);
    if (!reader->has_target[NAME_OBJECT])
        reader->target.names[NAME_OBJECT] = reader->place.names[NAME_OBJECT];
    if (!reader->has_target[NAME_FILE])
        reader->target.names[NAME_FILE] = reader->inlined_file;
    reader->has_target[NAME_OBJECT] = reader->has_target[NAME_FILE] = false;

    vertex_id caller = current_vertex(reader);
    struct named_vertex callee = names_vertex(&reader->names, &reader->target);
    reader->call = cost_queue_start_line(reader->costs, caller, callee.id);
    reader->call->callee_frame = callee.frame;
    reader->call->input_line = reader->load->input->line_number;
    xdebug_add_callee(&reader->single_calls, callee.id, count);
    if (count)
        count_calls(reader, count);
    return true;
}

bool callgrind_read_specification(struct reader *reader, struct span key, struct span value)
{
    if (reader->call)
        return callgrind_expected(reader, "the cost of the call above", reader->line);
    if (span_equal(key, SPAN("calls")))
        return read_call(reader, value);
        /* Unrolled, each comparison is with a constant, and needs no call. */
#pragma GCC unroll 16
    for (size_t i = 0; i < ARRAY_LEN(name_keys); i++)
        if (span_equal(name_keys[i].key, key))
            return read_name(reader, &name_keys[i], value);
    return true;
}

/* "12", "0xc", "+2" or "-2" from the one before, or "*" for the same. */
static inline bool take_position(struct span *rest, int64_t *position)
{
    struct span text = *rest;
    char sign = text.data[0];
    text = span_skip(text, sign == '+' || sign == '-' || sign == '*');
    uint64_t number = 0;
    bool is_read = sign == '*' || (span_take_prefix(&text, SPAN("0x"))
                                       ? text.size && !is_blank(text.data[0]) &&
                                             parse_hex(span_take_word(&text), &number)
                                       : span_take_u64(&text, &number));
    if (!is_read || (text.size && !is_blank(text.data[0])))
        return false;
    *position = (int64_t)(sign == '+' || sign == '*' ? (uint64_t)*position + number
                          : sign == '-'              ? (uint64_t)*position - number
                                                     : number);
    *rest = span_trim_start(text);
    return true;
}

static uint32_t current_line(const struct reader *reader)
{
    return reader->line_number > 0 && reader->line_number <= UINT32_MAX
               ? (uint32_t)reader->line_number
               : 0;
}

static frame_id current_site(struct reader *reader)
{
    if (!reader->site) {
        struct builder *builder = reader->load->builder;
        reader->site = reader->vertex.frame;
        if (reader->inlined_file != reader->place.names[NAME_FILE])
            reader->site =
                builder_site(builder, reader->site,
                             &(struct site_spec){.file = symbols_string(builder_symbols(builder),
                                                                        reader->inlined_file)});
    }
    return reader->site;
}

static bool add_cost(struct reader *reader, struct cost_line *line, struct event *event,
                     int64_t cost)
{
    if (__builtin_mul_overflow(cost, event->factor, &cost))
        return builder_fail_overflow(reader->load->builder, event->metric);
    if (line->number)
        line->site = current_site(reader);
    cost_queue_add(reader->costs, (struct cost_item){cost, event->metric});
    if (!reader->call) {
        xdebug_add_cost(&reader->single_calls, event->metric, cost);
        event->sum += (uint64_t)cost;
    }
    return true;
}

static bool read_positions(struct reader *reader, struct span *rest)
{
    for (size_t column = 0; rest->size && column < reader->position_count; column++) {
        int64_t position = reader->line_number;
        if (!take_position(rest, &position))
            return callgrind_expected(reader, "a position", span_take_word(rest));
        if (column == reader->line_column)
            reader->line_number = position;
    }
    return true;
}

bool callgrind_read_costs(struct reader *reader)
{
    vertex_id vertex = current_vertex(reader);
    reader->is_closed &= reader->is_xdebug;
    struct span rest = reader->line;
    if (!read_positions(reader, &rest))
        return false;
    struct cost_line *line =
        reader->call ? reader->call : cost_queue_start_line(reader->costs, vertex, NO_KEY);
    line->number = current_line(reader);
    line->input_line = reader->load->input->line_number;
    for (size_t event = 0; rest.size; event++) {
        int64_t cost;
        if (event == reader->events.count)
            return callgrind_expected(reader, "at most one cost for each event",
                                      span_take_word(&rest));
        if (!take_number(reader, &rest, "a whole number below 2^63", &cost))
            return false;
        if (cost && !add_cost(reader, line, &reader->events.items[event], cost))
            return load_fail_building(reader->load);
    }
    xdebug_note_line(&reader->single_calls, line->number, reader->call != NULL);
    reader->call = NULL;
    return true;
}
