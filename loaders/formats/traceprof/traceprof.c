/* The call tree that Mercurial's traceprof prints, and the span table of later Sapling. */
#include "loaders/formats/traceprof/rows.h"
#include "loaders/loader.h"
#include "loaders/syntax/traceprof_notes.h"

static const char *const layout_names[] = {"report", "span table", "sampled span table"};

struct reader {
    struct load *load;
    struct rows rows;
    enum layout layout;
    struct table_header header;
    label_set thread;
};

/* Takes one more line into account. Both layouts share a stream with a program's own output. */
static enum bid bid_on_line(struct span line, size_t *row_count)
{
    struct row_text row;
    int64_t total;
    line = span_trim_end(line);
    if (table_parse_header(line, &(struct table_header){0}) ||
        (*row_count && report_parse_total(line, &total)))
        return BID_STRONG;
    *row_count += report_parse_row(line, &row) == MATCH_ROW && !span_find(line, ';');
    return *row_count >= 2 ? BID_LIKELY : BID_NO;
}

static enum bid bid(const struct head *whole)
{
    struct head head = *whole;
    if (!span_find(head.bytes, '|') && !span_find(head.bytes, '\\'))
        return BID_NO;
    enum bid best = BID_NO;
    size_t row_count = 0;
    for (struct span line; best != BID_STRONG && head_take_line(&head, &line);)
        best = bid_on_line(line, &row_count);
    return best;
}

static bool search(struct input *input)
{
    size_t row_count = 0;
    for (struct span line; input_line(input, &line);)
        if (bid_on_line(line, &row_count) == BID_STRONG)
            return true;
    return false;
}

static bool flush(struct reader *reader, int64_t unit)
{
    return rows_flush(&reader->rows, reader->layout, unit) || load_fail_building(reader->load);
}

static bool flush_without_interval(struct reader *reader)
{
    if (reader->layout != LAYOUT_SAMPLES)
        return flush(reader, NANOSECONDS_IN_MILLISECOND);
    if (reader->rows.list.count)
        load_incomplete(reader->load, at_line(reader->load->input->line_number, 0),
                        "the table ends before the line that gives its sampling interval");
    return flush(reader, 0);
}

static bool start_table(struct reader *reader)
{
    enum layout layout = reader->header.counts_samples ? LAYOUT_SAMPLES : LAYOUT_SPANS;
    rows_link(&reader->rows, reader->layout);
    if (layout != reader->layout && !flush_without_interval(reader))
        return false;
    reader->layout = layout;
    return true;
}

static bool end_report(struct reader *reader, int64_t wall_time)
{
    builder_detail(reader->load->builder, ROOT_NODE,
                   &(struct detail_spec){SPAN(TRACEPROF_WALL_TIME), .number = wall_time,
                                         .unit = UNIT_NANOSECONDS});
    return flush_without_interval(reader);
}

static void add_row(struct reader *reader, const struct row_text *row)
{
    if (reader->layout == LAYOUT_REPORT && (row->count == 0 || row->count == 1))
        builder_detail(reader->load->builder, ROOT_NODE,
                       &(struct detail_spec){SPAN(TRACEPROF_LEAST_COUNT), DETAIL_MIN,
                                             .number = row->count, .internal = true});
    rows_add(&reader->rows, reader->thread, row);
}

static bool read_other_line(struct reader *reader, struct span line)
{
    struct span thread;
    int64_t nanoseconds;
    if (table_parse_header(line, &reader->header))
        return start_table(reader);
    if (reader->layout == LAYOUT_REPORT && report_parse_total(line, &nanoseconds))
        return end_report(reader, nanoseconds);
    if (reader->layout == LAYOUT_SAMPLES && table_parse_interval(line, &nanoseconds))
        return flush(reader, nanoseconds);
    if (table_parse_thread(line, &thread))
        reader->thread =
            builder_thread(reader->load->builder, &(struct thread_spec){thread}, NULL, 0);
    else if (table_parse_row(line, &reader->header, &(struct row_text){0}) == MATCH_ROW)
        load_lose_line(reader->load); /* its header is missing */
    else if (!span_ends_with(line, SPAN("Profiling summary:")) &&
             !span_ends_with(line, SPAN("Tracing Data:")))
        load_ignore_line(reader->load, line);
    return true;
}

static bool read_line(struct reader *reader, struct span line)
{
    struct load *load = reader->load;
    struct row_text row;
    enum row_match match = reader->layout == LAYOUT_REPORT
                               ? report_parse_row(line, &row)
                               : table_parse_row(line, &reader->header, &row);
    if (match == MATCH_ROW)
        add_row(reader, &row);
    else if (match == MATCH_TOO_LARGE)
        return error_at(&load->error, at_line(load->input->line_number, 0),
                        "this duration overflows: it is past the limit of 2^63");
    else if (match == MATCH_START && load->input->line_unended)
        load_lose_line(load);
    else if (match != MATCH_ANNOTATION)
        return read_other_line(reader, line);
    return true;
}

static bool load_traceprof(struct load *load)
{
    struct reader reader = {.load = load, .rows = {.builder = load->builder}};
    bool read = true;
    for (struct span line; read && input_line(load->input, &line);) {
        line = span_trim_end(line);
        read = !line.size || read_line(&reader, line);
    }
    read = read && flush_without_interval(&reader);
    array_free(&reader.rows.list);
    load_set_version(load, "%s", layout_names[reader.layout]);
    if (read && !builder_metrics(load->builder)->count)
        return error_at(&load->error, at_line(load->ignored.first, 0),
                        "expected a row, as in '  59 | query  db.py:15', but found none");
    return read;
}

const struct loader loader_traceprof = {
    .name = "traceprof",
    .summary = "the report of Mercurial's traceprof, and Sapling's span table",
    .bid = bid,
    .search = search,
    .load = load_traceprof,
};
