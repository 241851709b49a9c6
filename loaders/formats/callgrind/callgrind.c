/* The text that Callgrind, Cachegrind, Xdebug and others write: a call graph. */
#include "loaders/formats/callgrind/reader.h"

enum { LINES_TO_BID_ON = 200 };

static bool names_a_place(struct span line)
{
    return span_starts_with(line, SPAN("fn=")) || span_starts_with(line, SPAN("fl=")) ||
           span_starts_with(line, SPAN("ob="));
}

static bool is_heading(struct span line)
{
    return span_equal(line, SPAN("# callgrind format")) || span_equal(line, SPAN("version: 1")) ||
           span_starts_with(line, SPAN("creator:")) || span_starts_with(line, SPAN("positions:")) ||
           span_starts_with(line, SPAN("events:")) || is_cachegrind_header(line);
}

static enum bid bid(const struct head *whole)
{
    struct head head = *whole;
    bool has_events = false;
    struct span line;
    for (size_t count = 0; count < LINES_TO_BID_ON && head_take_line(&head, &line); count++) {
        line = span_trim(line);
        if (count == 0 && span_equal(line, SPAN("# callgrind format")))
            return BID_MAGIC;
        bool is_sum =
            span_starts_with(line, SPAN("summary: ")) || span_starts_with(line, SPAN("totals: "));
        if ((count == 0 && is_cachegrind_header(line)) ||
            (has_events && (names_a_place(line) || is_sum)))
            return BID_STRONG;
        has_events |= span_starts_with(line, SPAN("events:"));
    }
    return BID_NO;
}

static bool read_line(struct reader *reader)
{
    struct span line = reader->line;
    char first = line.data[0];
    if (reader->events.count && (is_digit(first) || first == '+' || first == '-' || first == '*'))
        return callgrind_read_costs(reader);
    size_t size = 0;
    while (size < line.size && line.data[size] >= 'a' && line.data[size] <= 'z')
        size++;
    struct span key = span_first(line, size), rest = span_skip(line, size);
    if (size && span_take_prefix(&rest, SPAN(":")))
        return callgrind_read_header(reader, key, span_trim_start(rest));
    if (size && span_take_prefix(&rest, SPAN("=")))
        return reader->events.count
                   ? callgrind_read_specification(reader, key, rest)
                   : !names_a_place(line) ||
                         callgrind_expected(reader, "an 'events:' line before the data", line);
    if (first != '#')
        load_ignore_line(reader->load, line);
    return true;
}

static bool read_lines(struct reader *reader)
{
    struct load *load = reader->load;
    while (input_line(load->input, &reader->line)) {
        reader->line = span_trim(reader->line);
        if (!reader->line.size || read_line(reader))
            continue;
        if (!load->input->line_unended || builder_failure(load->builder))
            return false;
        load_incomplete(load, load->error.position, "the last line is cut short: %s",
                        load->error.message);
        load->error = (struct error){0};
    }
    return true;
}

static bool check_end(struct reader *reader)
{
    struct load *load = reader->load;
    struct position end = at_line(load->input->line_number, 0);
    if (!reader->events.count)
        return error_at(&load->error, end, "expected an 'events:' line, found the end of the file");
    if (reader->call)
        return load_incomplete(load, end, "the file ends before the cost of this call");
    if (reader->closing_key.size && !reader->is_closed)
        return load_incomplete(load, end, "the file ends before its '%.*s:' line",
                               SPAN_ARG(reader->closing_key));
    return true;
}

static bool load_callgrind(struct load *load)
{
    struct reader reader = {
        .load = load,
        .graph = {.builder = load->builder},
        .names = {.graph = &reader.graph},
        .position_count = 1,
        .vertex.id = NO_KEY,
        .calls_metric = NO_METRIC,
    };
    struct graph_lines *lines = xcalloc(1, sizeof *lines);
    reader.costs = cost_queue_new(load, &reader.graph, lines);
    bool loaded = read_lines(&reader) && check_end(&reader);
    loaded &= cost_queue_finish(reader.costs);
    names_free(&reader.names);
    if (loaded && !xdebug_build(&reader.single_calls, &reader.graph)) {
        call_graph_build(&reader.graph);
        builder_graph(load->builder)->lines = *lines;
    } else {
        buffer_free(&lines->bytes);
    }
    free(lines);
    xdebug_free(&reader.single_calls);
    call_graph_free(&reader.graph);
    array_free(&reader.events);
    return loaded;
}

const struct loader loader_callgrind = {
    .name = "callgrind",
    .summary = "call graphs from Callgrind, Cachegrind, Xdebug, yappi and others",
    .bid = bid,
    .is_heading = is_heading,
    .load = load_callgrind,
};
