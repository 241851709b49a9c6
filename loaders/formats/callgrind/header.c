/* The "key: value" lines, which may come before, between and after the parts of a file. */
#include <inttypes.h>

#include "loaders/formats/callgrind/reader.h"
#include "model/base/number.h"

enum { NEWEST_VERSION = 1 };

static bool read_version(struct reader *reader, struct span value)
{
    struct span rest = value;
    uint64_t major;
    if (parse_u64(span_take_until(&rest, '.'), &major) && major > NEWEST_VERSION)
        return error_at(&reader->load->error, at_line(reader->load->input->line_number, 0),
                        "this is version %.*s of the callgrind format; ncprof reads up to %d",
                        SPAN_ARG(value), NEWEST_VERSION);
    return true;
}

/* An event with a known unit gets the usual name for it, and is still found under its own. */
static struct event event_named(struct reader *reader, struct span name)
{
    static const struct {
        const char *written, *name;
        enum unit unit;
        int64_t factor;
        bool only_xdebug;
    } known[] = {
        {"Time_(10ns)", "time", UNIT_NANOSECONDS, 10},
        {"Time_(\xc2\xb5s)", "time", UNIT_NANOSECONDS, 1000},
        {"Time", "time", UNIT_NANOSECONDS, 1000, true},
        {"Memory_(bytes)", "memory", UNIT_BYTES, 1},
        {"Memory", "memory", UNIT_BYTES, 1, true},
        {"calls", "calls-event", UNIT_COUNT, 1},
    };
    struct builder *builder = reader->load->builder;
    for (size_t i = 0; i < ARRAY_LEN(known); i++) {
        struct metric_spec spec = {span_of(known[i].name), known[i].unit, .family = name};
        if (span_equal(name, span_of(known[i].written)) &&
            reader->is_xdebug >= known[i].only_xdebug)
            return (struct event){builder_metric(builder, &spec), known[i].factor};
    }
    return (struct event){builder_metric(builder, &(struct metric_spec){name}), 1};
}

static bool read_events(struct reader *reader, struct span value)
{
    struct builder *builder = reader->load->builder;
    if (!value.size)
        return callgrind_expected(reader, "the names of the events", value);
    reader->events.count = 0;
    reader->is_closed = false;
    while (value.size)
        array_push(&reader->events, event_named(reader, span_take_word(&value)));
    return !builder_failure(builder) || load_fail_building(reader->load);
}

static void read_positions(struct reader *reader, struct span value)
{
    reader->line_column = SIZE_MAX;
    for (reader->position_count = 0; value.size; reader->position_count++)
        if (span_equal(span_take_word(&value), SPAN("line")))
            reader->line_column = reader->position_count;
}

static void check_totals(struct reader *reader, struct span value)
{
    struct load *load = reader->load;
    for (size_t i = 0; i < reader->events.count && !reader->is_xdebug; i++) {
        struct event *event = &reader->events.items[i];
        int64_t claimed = 0;
        bool is_read = !value.size || callgrind_parse_number(span_take_word(&value), &claimed);
        if (!is_read || (uint64_t)claimed != event->sum)
            load_incomplete(load, at_line(load->input->line_number, 0),
                            "the costs of %s add up to %" PRIu64 ", but this line says %" PRId64,
                            builder_metrics(load->builder)->items[event->metric].name, event->sum,
                            claimed);
        event->sum = 0;
    }
    reader->is_closed = true;
}

static void note(struct reader *reader, struct span key, struct span value)
{
    if (value.size)
        builder_detail(reader->load->builder, ROOT_NODE,
                       &(struct detail_spec){key, DETAIL_SET, value});
}

bool callgrind_read_header(struct reader *reader, struct span key, struct span value)
{
    if (span_equal(key, SPAN("version")))
        return read_version(reader, value);
    if (span_equal(key, SPAN("events")))
        return read_events(reader, value);
    if (span_equal(key, SPAN("positions"))) {
        read_positions(reader, value);
    } else if (span_equal(key, reader->closing_key)) {
        check_totals(reader, value);
    } else if (span_equal(key, SPAN("cmd"))) {
        note(reader, SPAN("command"), value);
    } else if (span_equal(key, SPAN("part"))) {
        reader->is_closed = false;
    } else if (span_equal(key, SPAN("creator"))) {
        load_set_version(reader->load, "%.*s", SPAN_ARG(value));
        if (span_starts_with(value, SPAN("callgrind-")))
            reader->closing_key = SPAN("totals");
        reader->is_xdebug = span_starts_with(value, SPAN("xdebug "));
        if (reader->is_xdebug)
            reader->closing_key = SPAN("summary");
        if (!reader->events.count)
            reader->single_calls.fits = reader->is_xdebug;
    } else if (!builder_origin(reader->load->builder)->version &&
               is_cachegrind_header(reader->line)) {
        load_set_version(reader->load, "cachegrind");
        reader->closing_key = SPAN("summary");
    }
    return true;
}
