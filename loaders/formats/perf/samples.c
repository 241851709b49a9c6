#include "loaders/formats/perf/samples.h"

#include "loaders/formats/perf/events.h"
#include "loaders/formats/perf/layout.h"
#include "loaders/formats/perf/places.h"
#include "loaders/formats/perf/stack.h"
#include "loaders/formats/perf/threads.h"
#include "loaders/parts.h"
#include "model/base/limits.h"

enum { SECOND_DIGITS = 9 };

/* A sample counts only once its end has been seen. */
struct sample {
    bool is_open;
    bool frame_is_in_header; /* as in a recording without call chains */
    uint64_t line;
    label_set labels;
    int64_t time;
    struct buffer event; /* with a mark for whether it has a period */
    struct perf_metrics metrics;
    int64_t period;
};

/* What the parts of a file share. */
struct file {
    struct perf_layout layout;
    uint64_t size; /* 0 unless it may be read in parts */
    struct perf_extents *extents;
};

struct reader {
    struct load *load;
    const struct file *file;
    metric_id samples;
    struct sample sample;
    struct perf_stack stack;
    struct perf_threads threads;
};

static bool count_sample(struct builder *builder, sample_id sample, metric_id metric, int64_t value)
{
    if (metric == NO_METRIC)
        return true;
    builder_count_samples(builder, metric, 1);
    return builder_add_value(builder, sample, metric, value);
}

static bool close_sample(struct reader *reader)
{
    struct sample *sample = &reader->sample;
    if (!sample->is_open)
        return true;
    sample->is_open = false;
    struct builder *builder = reader->load->builder;
    sample_id id = builder_timed_sample(builder, perf_stack_walk(&reader->stack), sample->labels,
                                        sample->time);
    if (count_sample(builder, id, reader->samples, 1) &&
        count_sample(builder, id, sample->metrics.event, sample->period) &&
        count_sample(builder, id, sample->metrics.all_cores, sample->period))
        return true;
    return error_at(&reader->load->error, at_line(sample->line, 0), "%s",
                    builder_failure(builder)->message);
}

static bool note_loss(struct load *load, struct span report)
{
    return load_incomplete(load, at_line(load->input->line_number, 0), "perf lost records: %.*s",
                           SPAN_ARG(report));
}

/* Nearly every sample is of the same event as the one before. */
static void set_event(struct sample *sample, struct builder *builder,
                      const struct perf_header *header)
{
    struct span known = buffer_span(&sample->event),
                mark = header->period.size ? SPAN("+") : SPAN("-");
    if (span_take_prefix(&known, mark) && span_equal(known, header->event))
        return;
    sample->event.size = 0;
    buffer_add(&sample->event, mark);
    buffer_add(&sample->event, header->event);
    sample->metrics = perf_event_metrics(builder, header->event, header->period.size);
}

static bool open_sample(struct reader *reader, struct span line, const struct perf_header *header)
{
    struct load *load = reader->load;
    if (perf_is_side_band(header))
        return !perf_reports_loss(header->rest) || note_loss(load, header->rest);

    struct sample *sample = &reader->sample;
    sample->period = 1;
    if (header->period.size && !parse_i64(header->period, &sample->period))
        return error_at(&load->error, input_position(load->input, line, header->period.data),
                        "the period '%.*s' overflows: it is past the limit of 2^63",
                        SPAN_ARG(header->period));
    set_event(sample, load->builder, header);
    if (builder_failure(load->builder))
        return load_fail_building(load);
    sample->is_open = true;
    sample->line = load->input->line_number;
    sample->labels = perf_thread_labels(&reader->threads, load->builder, header);
    /* The stamp that perf makes up for time off the CPU is too large to be a time. */
    if (!parse_decimal(header->time, SECOND_DIGITS, &sample->time))
        sample->time = NO_TIME;

    perf_stack_clear(&reader->stack);
    struct perf_frame_line frame;
    sample->frame_is_in_header = header->frame.size && perf_parse_frame(header->frame, &frame);
    if (sample->frame_is_in_header)
        perf_stack_add(&reader->stack, &frame, 1);
    return true;
}

/* Takes as many of the frames that follow as are in hand, to look them up together. */
static size_t take_usual_frames(struct input *input, struct perf_frame_line *frames, size_t most)
{
    size_t count = 0;
    for (struct span line; count < most && input_peek_line(input, &line) &&
                           perf_split_usual_frame(span_trim_end(line), &frames[count]);
         count++)
        input_consume_line(input, line);
    return count;
}

static bool add_frames(struct reader *reader, struct perf_frame_line first)
{
    struct load *load = reader->load;
    if (!reader->sample.is_open) {
        load_lose_line(load);
        return true;
    }
    /* What a header holds above a call chain is the address of data, and no frame. */
    if (reader->sample.frame_is_in_header)
        perf_stack_clear(&reader->stack);
    reader->sample.frame_is_in_header = false;
    struct perf_frame_line frames[STRING_BATCH];
    frames[0] = first;
    perf_stack_add(&reader->stack, frames,
                   1 + take_usual_frames(load->input, frames + 1, STRING_BATCH - 1));
    return reader->stack.steps.count <= LIMIT_STACK_DEPTH ||
           error_at(&load->error, at_line(reader->sample.line, 0),
                    "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
}

/* perf's warnings start with numbers too: "12 out of order events recorded." */
static bool is_frame(const struct reader *reader, struct span line, struct perf_frame_line *frame)
{
    if (!perf_parse_frame(line, frame))
        return false;
    return perf_ends_in_module(line) ||
           (reader->sample.is_open && (is_blank(line.data[0]) || frame->address.size == 16));
}

/* A COMM may start with the sign of a comment. */
static bool parse_header(const struct file *file, struct span line, struct perf_header *header)
{
    return perf_parse_header(line, header) && perf_fits_layout(&file->layout, header) &&
           (line.data[0] != '#' || header->has_time);
}

static bool is_source_line(const struct reader *reader, struct span line)
{
    return reader->sample.is_open && reader->stack.steps.count &&
           perf_parse_source(line, &(struct perf_source){0});
}

/* Below a call chain, perf prints the columns that options such as -F +insn add. */
static bool is_further_columns(const struct reader *reader, struct span line)
{
    return reader->file->layout.tabs_start_frames && reader->sample.is_open &&
           line.data[0] == ' ' && !perf_ends_in_module(line) && !is_source_line(reader, line);
}

static bool read_unusual_line(struct reader *reader, struct span line)
{
    struct perf_header header;
    struct perf_frame_line frame;
    if (parse_header(reader->file, line, &header))
        return close_sample(reader) && open_sample(reader, line, &header);
    if (line.data[0] == '#' || (!header.has_time && is_further_columns(reader, line)))
        return true;
    if (is_frame(reader, line, &frame))
        return add_frames(reader, frame);
    if (is_source_line(reader, line))
        perf_stack_add_source(&reader->stack, line);
    else if (perf_reports_loss(line))
        note_loss(reader->load, line);
    else if (perf_ends_in_module(line) || (header.has_time && header.has_id) ||
             (reader->sample.is_open && line.data[0] == '\t'))
        load_lose_line(reader->load);
    else
        load_ignore_line(reader->load, line);
    return true;
}

static bool read_line(struct reader *reader, struct span line)
{
    struct perf_frame_line frame;
    if (reader->sample.is_open && perf_split_usual_frame(line, &frame))
        return add_frames(reader, frame);
    return line.size ? read_unusual_line(reader, line) : close_sample(reader);
}

/* An editor may have dropped the last newline. Then the line still ends as a whole one does. */
static bool is_cut_short(const struct reader *reader, struct span last_line)
{
    struct span text = span_trim(last_line);
    if (!text.size)
        return reader->sample.is_open && span_starts_with(last_line, SPAN("\t"));
    if (!reader->sample.frame_is_in_header && is_source_line(reader, span_trim_end(last_line)))
        return false;
    return text.data[0] != '#' && !perf_ends_in_module(text) &&
           !span_search(text, SPAN(": PERF_RECORD_"));
}

/* A sample that is all on one line was whole before the cut. */
static bool stop_at_cut(struct reader *reader)
{
    load_incomplete(reader->load, at_line(reader->load->input->line_number, 0),
                    "the text is cut short, so its last sample is left out");
    return !reader->sample.frame_is_in_header || close_sample(reader);
}

static bool read_lines(struct reader *reader)
{
    struct input *input = reader->load->input;
    for (struct span line; input_line(input, &line);) {
        if (input->line_unended && is_cut_short(reader, line))
            return stop_at_cut(reader);
        if (!read_line(reader, span_trim_end(line)))
            return false;
    }
    bool lacks_chain = reader->file->layout.has_call_chains && !reader->stack.steps.count &&
                       (!reader->file->size || input_offset(input) == reader->file->size);
    if (reader->sample.is_open && (lacks_chain || input_broke_off(input)))
        return stop_at_cut(reader);
    return close_sample(reader);
}

static bool read_part(struct load *load, const void *context)
{
    const struct file *file = context;
    struct reader reader = {
        .load = load,
        .file = file,
        .samples = builder_samples_metric(load->builder),
        .stack = {.builder = load->builder, .notes_addresses = file->layout.has_inlined_frames},
    };
    bool read = read_lines(&reader);
    perf_stack_report_extents(&reader.stack, file->extents);
    perf_threads_free(&reader.threads);
    buffer_free(&reader.sample.event);
    perf_stack_free(&reader.stack);
    return read;
}

static bool starts_sample(struct span line, const void *file)
{
    line = span_trim_end(line);
    return !perf_split_usual_frame(line, &(struct perf_frame_line){0}) &&
           parse_header(file, line, &(struct perf_header){0});
}

bool perf_read_samples(struct load *load)
{
    struct perf_extents extents = {.lock = PTHREAD_MUTEX_INITIALIZER};
    struct file file = {perf_find_layout(load_head(load)),
                        load->input->is_plain ? load->input->size : 0, &extents};
    bool read = load_in_parts(load, &(struct part_reader){read_part, starts_sample, &file});
    if (read)
        load->builder = perf_settle_places(load->builder, &extents);
    perf_extents_free(&extents);
    return read;
}
