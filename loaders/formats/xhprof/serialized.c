#include "loaders/formats/xhprof/serialized.h"

#include <stdio.h>

#include "loaders/input/cursor.h"
#include "model/base/number.h"

enum { LEAST_PAIR_BYTES = sizeof "i:0;N;" - 1 };

static bool take(struct cursor *cursor, struct span text)
{
    return span_take_prefix(&cursor->rest, text);
}

static bool fail_expected(struct cursor *cursor, const char *what)
{
    if (!cursor->rest.size)
        return cursor_fail(cursor, "expected %s, found the end of the file", what);
    return cursor_fail(cursor, "expected %s, found '%.*s'", what,
                       SPAN_ARG(span_first(cursor->rest, 12)));
}

static bool expect(struct cursor *cursor, struct span text)
{
    if (take(cursor, text))
        return true;
    char quoted[8];
    snprintf(quoted, sizeof quoted, "'%.*s'", (int)text.size, text.data);
    return fail_expected(cursor, quoted);
}

static void skip_white_space(struct cursor *cursor)
{
    while (cursor->rest.size && (is_blank(cursor->rest.data[0]) || cursor->rest.data[0] == '\n'))
        cursor->rest = span_skip(cursor->rest, 1);
}

/* Reads a number and what ends it. A fraction is rounded. */
static int64_t read_number(struct cursor *cursor, char ending)
{
    struct span rest = cursor->rest, text = span_take_until(&rest, ending);
    int64_t number = 0;
    if (text.size == cursor->rest.size)
        cursor_fail(cursor, "expected a number and '%c' before the end of the file", ending);
    else if (parse_i64(text, &number) || parse_decimal(text, 0, &number))
        cursor->rest = rest;
    else
        fail_expected(cursor, "a number below 2^63");
    return number;
}

/* Returns the number of its pairs. */
static size_t open_array(struct cursor *cursor)
{
    int64_t count = expect(cursor, SPAN("a:")) ? read_number(cursor, ':') : 0;
    return expect(cursor, SPAN("{"))
               ? cursor_count(cursor, (uint64_t)count, LEAST_PAIR_BYTES, "entries")
               : 0;
}

/* PHP turns a key of digits into an integer. */
static struct span read_key(struct cursor *cursor)
{
    if (take(cursor, SPAN("i:")))
        return span_take_until(&cursor->rest, ';');
    int64_t size = expect(cursor, SPAN("s:")) ? read_number(cursor, ':') : 0;
    struct span text = cursor_bytes(cursor, expect(cursor, SPAN("\"")) ? (uint64_t)size : 0);
    return expect(cursor, SPAN("\";")) ? text : SPAN("");
}

static int64_t read_value(struct cursor *cursor)
{
    if (take(cursor, SPAN("i:")) || take(cursor, SPAN("d:")))
        return read_number(cursor, ';');
    return fail_expected(cursor, "a number, as in 'i:12;'");
}

static void skip_value(struct cursor *cursor)
{
    if (span_starts_with(cursor->rest, SPAN("s:")))
        read_key(cursor);
    else if (take(cursor, SPAN("i:")) || take(cursor, SPAN("d:")) || take(cursor, SPAN("b:")) ||
             take(cursor, SPAN("N")))
        span_take_until(&cursor->rest, ';');
    else
        fail_expected(cursor, "the value of a counter");
}

bool xhprof_is_serialized(struct span head)
{
    struct error error = {0};
    struct cursor cursor = cursor_over(head, &error);
    skip_white_space(&cursor);
    if (!take(&cursor, SPAN("a:")))
        return false;
    read_number(&cursor, ':');
    take(&cursor, SPAN("{"));
    read_key(&cursor);
    for (size_t left = open_array(&cursor); left && cursor_ok(&cursor); left--) {
        if (xhprof_is_basic_counter(read_key(&cursor)))
            return true;
        skip_value(&cursor);
    }
    return false;
}

static void read_entry(struct cursor *cursor, struct xhprof_run *run)
{
    xhprof_start_entry(run, read_key(cursor));
    for (size_t left = open_array(cursor); left && cursor_ok(cursor); left--) {
        int counter = xhprof_counter_named(read_key(cursor));
        if (counter == NO_COUNTER)
            skip_value(cursor);
        else if (!xhprof_add(run, counter, read_value(cursor)))
            cursor_fail(cursor, "%s", builder_failure(run->graph.builder)->message);
    }
    expect(cursor, SPAN("}"));
}

bool xhprof_read_serialized(struct load *load, struct xhprof_run *run)
{
    load_set_version(load, "PHP serialization");
    struct cursor cursor = cursor_over(input_peek_all(load->input), &load->error);
    skip_white_space(&cursor);
    for (size_t left = open_array(&cursor); left && cursor_ok(&cursor); left--)
        read_entry(&cursor, run);
    expect(&cursor, SPAN("}"));
    skip_white_space(&cursor);
    if (cursor_more(&cursor))
        fail_expected(&cursor, "the end of the file");
    return cursor_ok(&cursor);
}
