#include "loaders/formats/perf/layout.h"

enum { LINES_TO_GO_BY = 200 };

/* A line of collapsed stacks can hold any name, but it ends in a weight. */
static bool could_be_folded(struct span line)
{
    return parse_decimal(span_take_last_word(&line), 0, &(int64_t){0});
}

static bool is_unmistakable(const struct perf_header *header)
{
    if (header->frame.size)
        return true;
    return header->has_id && header->has_time && (header->event.size || perf_is_side_band(header));
}

bool perf_is_heading(struct span line)
{
    struct perf_header header;
    return perf_parse_header(line, &header) && header.has_time && is_unmistakable(&header);
}

static void add_columns(struct perf_layout *layout, const struct perf_header *header)
{
    layout->has_id |= header->has_id;
    layout->has_time |= header->has_time;
    layout->has_event |= header->event.size > 0;
}

struct perf_layout perf_find_layout(struct head head)
{
    struct perf_layout layout = {.has_inlined_frames = span_search(head.bytes, SPAN(" (inlined)"))};
    bool has_own_comments = span_starts_with(head.bytes, SPAN("# ========")) &&
                            span_search(head.bytes, SPAN("\n# captured on"));
    struct perf_header header = {0};
    size_t lines = 0, fitting = 0;
    bool has_sample = false, follows_header = false;
    for (struct span line; lines < LINES_TO_GO_BY && head_take_line(&head, &line);) {
        if (!has_sample && span_find(line, '\0'))
            break;
        line = span_trim_end(line);
        if (!line.size || line.data[0] == '#')
            continue;
        bool is_stack = !has_sample && span_find(line, ';') && could_be_folded(line);
        bool is_header = !is_stack && perf_parse_header(line, &header);
        bool is_frame =
            !is_header && !is_stack && perf_parse_frame(line, &(struct perf_frame_line){0});
        if (is_header)
            add_columns(&layout, &header);
        bool starts_chain = is_frame && follows_header;
        if (starts_chain || (is_header && is_unmistakable(&header)))
            has_sample |= !could_be_folded(line);
        layout.has_call_chains |= starts_chain;
        layout.tabs_start_frames |= starts_chain && line.data[0] == '\t';
        follows_header = is_header;
        fitting += is_header || is_frame || perf_parse_source(line, &(struct perf_source){0});
        lines++;
    }
    if (has_own_comments && !lines)
        layout.bid = BID_STRONG;
    if (has_sample)
        layout.bid = fitting * 2 > lines ? BID_STRONG : BID_PLAUSIBLE;
    return layout;
}

bool perf_fits_layout(const struct perf_layout *layout, const struct perf_header *header)
{
    return perf_is_side_band(header) ||
           (header->has_id >= layout->has_id && header->has_time >= layout->has_time &&
            (header->event.size || !layout->has_event));
}
