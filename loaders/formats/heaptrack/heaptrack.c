/* heaptrack's record of a process: a line for each definition, allocation and free. */
#include <inttypes.h>

#include "loaders/formats/heaptrack/code.h"
#include "loaders/loader.h"
#include "model/base/number.h"

enum { FIRST_VERSION = 2, FIRST_WITH_LENGTHS = 3, LAST_VERSION = 3, EVENT_BATCH = 256 };

#define NANOSECONDS_IN_MILLISECOND 1000000

struct reader {
    struct load *load;
    struct span line, rest; /* the line being read, and its fields that are yet to be taken */
    uint64_t version;
    struct code code;
    struct heap heap;
    ARRAY(struct code_place) places;

    /* The events that have been read but not yet replayed. */
    struct heap_event events[EVENT_BATCH];
    uint64_t event_lines[EVENT_BATCH];
    size_t event_count;
};

PRINTF_LIKE(3, 4)
static bool fail_at(struct reader *reader, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vat(&reader->load->error, input_position(reader->load->input, reader->line, at), format,
              arguments);
    va_end(arguments);
    return false;
}

/* By byte: the value of a hexadecimal digit plus one, or 0. */
static const uint8_t digit_values[256] = {
    ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
    12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16,
};

__attribute__((cold)) static bool fail_at_number(struct reader *reader, const char *what,
                                                 uint64_t limit)
{
    struct span word = span_take_word(&reader->rest);
    uint64_t number;
    if (parse_hex(word, &number) && number >= limit)
        return fail_at(reader, word.data, "expected %s below %" PRIx64 ", found %" PRIx64, what,
                       limit, number);
    return fail_at(reader, word.data, "expected %s in hexadecimal, found '%.*s'", what,
                   SPAN_ARG(word));
}

/* Takes a number that is below `limit`. Most of the time goes here, so it makes only one pass. */
static inline bool take_number(struct reader *reader, const char *what, uint64_t limit,
                               uint64_t *number)
{
    struct span text = span_trim_start(reader->rest);
    size_t size = 0;
    uint64_t value = 0;
    for (unsigned digit; size < text.size && (digit = digit_values[(uint8_t)text.data[size]]);
         size++)
        value = value << 4 | (digit - 1);
    *number = value;
    if (!size || size > 2 * sizeof value || value >= limit ||
        (size < text.size && !is_blank(text.data[size])))
        return fail_at_number(reader, what, limit);
    reader->rest = span_skip(text, size);
    return true;
}

static bool has_fields(const struct reader *reader)
{
    return span_trim_start(reader->rest).size > 0;
}

static inline bool check_end(struct reader *reader)
{
    struct span rest = span_trim_start(reader->rest);
    return !rest.size ||
           fail_at(reader, rest.data, "expected the end of the line, found '%.*s'", SPAN_ARG(rest));
}

static bool take_text(struct reader *reader, struct span *text)
{
    uint64_t length = 0;
    bool has_length = reader->version >= FIRST_WITH_LENGTHS;
    if (has_length && !take_number(reader, "a length", UINT64_MAX, &length))
        return false;
    *text = span_skip(reader->rest, 1);
    if (!has_length || length == text->size)
        return true;
    *text = span_trim_end(*text);
    return length == text->size ||
           fail_at(reader, text->data, "expected a text of %" PRIu64 " bytes, found %zu", length,
                   text->size);
}

static bool read_string(struct reader *reader)
{
    struct span text;
    if (!take_text(reader, &text))
        return false;
    code_add_string(&reader->code, text);
    return true;
}

static bool read_suppression(struct reader *reader)
{
    struct span text;
    if (!take_text(reader, &text))
        return false;
    text = span_trim(text);
    if (span_take_prefix(&text, SPAN("leak:")))
        suppressions_add(&reader->code.suppressions, text);
    return true;
}

static bool take_string(struct reader *reader, uint64_t *string)
{
    return take_number(reader, "a string index", reader->code.strings.count, string);
}

static bool read_address(struct reader *reader)
{
    uint64_t address, module;
    if (!take_number(reader, "an address", UINT64_MAX, &address) || !take_string(reader, &module))
        return false;
    reader->places.count = 0;
    do {
        uint64_t function = 0, file = 0, line = 0;
        if (has_fields(reader) && !take_string(reader, &function))
            return false;
        if (has_fields(reader) && !(take_string(reader, &file) &&
                                    take_number(reader, "a line number", UINT64_MAX, &line)))
            return false;
        array_push(&reader->places,
                   (struct code_place){function, file, line <= INT32_MAX ? (uint32_t)line : 0});
    } while (has_fields(reader));
    code_add_address(&reader->code, module, reader->places.items, reader->places.count);
    return true;
}

static bool take_stack(struct reader *reader, uint64_t *stack)
{
    return take_number(reader, "a stack index", reader->code.stacks.count, stack);
}

static bool read_stack(struct reader *reader)
{
    uint64_t address, parent;
    if (!take_number(reader, "an address index", reader->code.addresses.count, &address) ||
        !take_stack(reader, &parent))
        return false;
    code_add_stack(&reader->code, address, parent);
    return check_end(reader);
}

static bool read_kind(struct reader *reader)
{
    uint64_t size, stack;
    if (!take_number(reader, "a size", INT64_MAX, &size) || !take_stack(reader, &stack))
        return false;
    heap_add_kind(&reader->heap, (int64_t)size, reader->code.stacks.items[stack]);
    return check_end(reader);
}

static bool replay_events(struct reader *reader)
{
    size_t count = reader->event_count, done = heap_replay(&reader->heap, reader->events, count);
    reader->event_count = 0;
    return done == count ||
           error_at(&reader->load->error, at_line(reader->event_lines[done], 0), "%s",
                    reader->events[done].is_allocation
                        ? "the sum of 'alloc-bytes' overflows: it is past the limit of 2^63"
                        : "this frees a block that is not allocated");
}

static bool read_event(struct reader *reader, bool is_allocation)
{
    uint64_t kind;
    if (!take_number(reader, "an allocation index", reader->heap.kinds.count, &kind) ||
        !check_end(reader))
        return false;
    reader->events[reader->event_count] = (struct heap_event){kind, is_allocation};
    reader->event_lines[reader->event_count++] = reader->load->input->line_number;
    return reader->event_count < EVENT_BATCH || replay_events(reader);
}

static bool read_time(struct reader *reader)
{
    uint64_t time;
    if (!take_number(reader, "a time", INT64_MAX / NANOSECONDS_IN_MILLISECOND, &time) ||
        !replay_events(reader))
        return false;
    heap_advance(&reader->heap, (int64_t)time * NANOSECONDS_IN_MILLISECOND);
    return check_end(reader);
}

/* A letter and two numbers. */
static bool parse_pair(struct span line, struct span letter, uint64_t *first, uint64_t *second)
{
    return span_equal(span_take_word(&line), letter) && parse_hex(span_take_word(&line), first) &&
           parse_hex(span_take_word(&line), second) && !span_trim(line).size;
}

/* An argument may hold newlines, so the command runs on to the line about the system's memory. */
static void read_command(struct reader *reader)
{
    struct load *load = reader->load;
    struct span command = span_trim(reader->rest), line;
    builder_detail(load->builder, ROOT_NODE,
                   &(struct detail_spec){SPAN("command"), DETAIL_SET, command});
    heap_name_process(&reader->heap, span_base_name(span_take_word(&command)));
    if (reader->code.strings.count > 1 || reader->code.stacks.count > 1)
        return;
    struct head head = load_head(load);
    uint64_t page_size, page_count;
    for (size_t lines = 0; head_take_line(&head, &line); lines++) {
        if (!parse_pair(line, SPAN("I"), &page_size, &page_count))
            continue;
        while (lines--)
            input_line(load->input, &line);
        return;
    }
}

static bool read_line(struct reader *reader)
{
    struct span line = reader->line;
    reader->rest = span_skip(line, 1);
    bool is_record = line.size == 1 || is_blank(line.data[1]);
    switch (is_record ? line.data[0] : '\0') {
    case '+':
    case '-':
        return read_event(reader, line.data[0] == '+');
    case 't':
        return read_stack(reader);
    case 'a':
        return read_kind(reader);
    case 'i':
        return read_address(reader);
    case 's':
        return read_string(reader);
    case 'c':
        return read_time(reader);
    case 'S':
        return read_suppression(reader);
    case 'X':
        read_command(reader);
        return true;
    case 'R':
    case 'I':
    case 'A':
        return true;
    case 'x':
    case 'm':
        return fail_at(
            reader, line.data,
            "this is raw data from 'heaptrack --raw': open it with 'zstd -dc FILE | "
            "heaptrack_interpret | ncprof' (heaptrack_interpret is in heaptrack's libexec folder)");
    case 'v':
        return fail_at(reader, line.data,
                       "a second recording starts here: keep recordings in separate files");
    default:
        if (span_trim(line).size)
            load_lose_line(reader->load);
        return true;
    }
}

static bool read_version(struct reader *reader)
{
    struct load *load = reader->load;
    struct span line = SPAN("");
    uint64_t release;
    while (input_line(load->input, &line) && !span_trim(line).size)
        continue;
    struct position position = at_line(load->input->line_number, 0);
    if (!parse_pair(line, SPAN("v"), &release, &reader->version))
        return error_at(&load->error, position,
                        "expected heaptrack's version, as in 'v 10400 3', found '%.*s'",
                        SPAN_ARG(line));
    if (reader->version < FIRST_VERSION || reader->version > LAST_VERSION)
        return error_at(&load->error, position,
                        "this is version %" PRIu64 " of heaptrack's format; ncprof reads %d and %d",
                        reader->version, FIRST_VERSION, LAST_VERSION);
    load_set_version(load, "%" PRIu64 ", from heaptrack %u.%u.%u", reader->version,
                     (uint8_t)(release >> 16), (uint8_t)(release >> 8), (uint8_t)release);
    return true;
}

/* A last line without a newline may have lost digits, and so is not read. */
static bool read_lines(struct reader *reader)
{
    struct input *input = reader->load->input;
    bool is_closed = false;
    while (input_line(input, &reader->line)) {
        if (!reader->line.size)
            continue;
        if (reader->line.data[0] == '#') {
            is_closed |= span_starts_with(reader->line, SPAN("# ips:"));
        } else if (!input->line_unended && !read_line(reader)) {
            return false;
        }
    }
    return is_closed ||
           load_incomplete(reader->load, at_line(input->line_number, 0),
                           "the recording is cut short, so blocks that were freed later count as "
                           "leaks");
}

static bool load_heaptrack(struct load *load)
{
    struct reader reader = {load, .code = code_new(load->builder), .heap = heap_new(load->builder)};
    bool loaded = read_version(&reader) && read_lines(&reader) && replay_events(&reader);
    code_free(&reader.code);
    if (loaded)
        heap_finish(&reader.heap);
    heap_free(&reader.heap);
    array_free(&reader.places);
    return loaded;
}

/* The version line could also be a collapsed stack with two weights. Checking the range of the
 * release number, which starts at 0x10000, tells them apart. */
static bool is_heading(struct span line)
{
    uint64_t release, version;
    return parse_pair(line, SPAN("v"), &release, &version) && release >> 16 && !(release >> 20);
}

/* What follows the version is another line that starts with a single letter. */
static enum bid bid(const struct head *head)
{
    struct head rest = *head;
    struct span line;
    if (!head_take_line(&rest, &line) || !is_heading(line))
        return BID_NO;
    return !head_take_line(&rest, &line) || span_take_word(&line).size <= 1 ? BID_MAGIC : BID_NO;
}

const struct loader loader_heaptrack = {
    .name = "heaptrack",
    .summary = "allocations of native programs, from heaptrack",
    .bid = bid,
    .is_heading = is_heading,
    .load = load_heaptrack,
};
