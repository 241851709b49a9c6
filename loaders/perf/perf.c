/* The text that `perf script` prints: for each sample a header, and then its frames. */
#include "loaders/perf/events.h"
#include "loaders/perf/recording.h"
#include "loaders/perf/samples.h"
#include "loaders/perf/source_files.h"

enum { LINES_TO_BID_ON = 200 };

static bool ends_in_number(struct span line)
{
    return parse_decimal(span_take_last_word(&line), 0, &(int64_t){0});
}

/* A line of collapsed stacks can hold any name, but it ends in a weight. */
static enum bid bid(const struct head *whole)
{
    if (perf_is_recording(whole->bytes))
        return BID_MAGIC;
    struct head head = *whole;
    size_t lines = 0, fitting = 0;
    bool has_sample = false, follows_header = false;
    for (struct span line; lines < LINES_TO_BID_ON && head_take_line(&head, &line);) {
        line = span_trim_end(line);
        if (!line.size || line.data[0] == '#')
            continue;
        struct perf_header header;
        bool is_header = perf_parse_header(line, &header);
        bool is_frame = !is_header && perf_parse_frame(line, &(struct perf_frame_line){0});
        bool is_full_header = is_header && header.has_time && header.has_id &&
                              (header.event.size || perf_ends_in_module(line) ||
                               span_starts_with(header.rest, SPAN("PERF_RECORD_")));
        bool holds_frame = is_header && header.has_id && perf_ends_in_module(line);
        if (is_full_header || holds_frame || (is_frame && follows_header))
            has_sample |= !ends_in_number(line);
        follows_header = is_header;
        fitting += is_header || is_frame || perf_parse_source(line, &(struct perf_source){0});
        lines++;
    }
    if (!has_sample)
        return BID_NO;
    return fitting * 2 > lines ? BID_STRONG : BID_PLAUSIBLE;
}

static bool load_perf(struct load *load)
{
    if (perf_is_recording(load_head(load).bytes)) {
        if (!perf_convert_recording(load))
            return false;
        load_set_version(load, "perf.data");
    }
    if (!load_in_parts(load, &perf_sample_reader))
        return false;
    load->builder = perf_settle_source_files(load->builder);
    perf_choose_default_metric(load->builder);
    if (!profile_is_empty(load->builder->profile))
        return true;
    if (error_is_set(&load->damage)) {
        load->error = load->damage;
        return false;
    }
    return error_at(
        &load->error, at_line(load->lost.count ? load->lost.first : load->ignored.first, 0),
        "expected a sample, as in 'app 41 9.000250: 250000 cycles:', but there is none");
}

const struct loader loader_perf = {
    .name = "perf",
    .summary = "the text of 'perf script', and perf.data by running that",
    .bid = bid,
    .load = load_perf,
};
