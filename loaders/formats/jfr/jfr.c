/* Java Flight Recorder files. Other threads decode the chunks, while this one adds those that are
 * finished to the builder, in the order of the file. */
#include <inttypes.h>

#include "loaders/formats/jfr/samples.h"
#include "loaders/loader.h"
#include "model/base/number.h"
#include "model/base/parallel.h"
#include "model/base/work_queue.h"

/* One builder cannot keep up with more, and each holds a chunk in memory. */
enum { MOST_WORKERS = 3 };

struct chunk_job {
    uint64_t offset;
    struct buffer bytes; /* kept for the next chunk, which saves its page faults */
    struct input *part;  /* from which the worker is to read the bytes, or NULL */
    struct jfr_chunk chunk;
    struct error error;
};

struct reading {
    struct load *load;
    struct jfr_samples samples;
    uint64_t next_offset;
    size_t whole_chunks;
    int64_t lost_samples;
};

static enum bid bid(const struct head *head)
{
    return span_starts_with(head->bytes, JFR_SIGNATURE) ? BID_MAGIC : BID_NO;
}

/* The buffer grows as bytes arrive, because a damaged header may claim any size. */
static bool read_bytes(struct input *input, struct chunk_job *job)
{
    const struct jfr_header *header = &job->chunk.header;
    while (job->bytes.size < header->size) {
        struct span piece = input_peek(input, 1);
        if (!piece.size)
            return error_at(&job->error, at_byte(0),
                            "this chunk should have %" PRIu64
                            " bytes, but the file is cut short after %zu",
                            header->size, job->bytes.size);
        piece.size = (size_t)MIN(piece.size, header->size - job->bytes.size);
        buffer_add(&job->bytes, piece);
        input_consume(input, piece.size);
    }
    return true;
}

/* Reads the next header, and returns whether another chunk follows. Only a stream has to be read
 * on this thread. */
static bool start_chunk(struct reading *reading, struct chunk_job *job)
{
    struct input *input = reading->load->input;
    *job = (struct chunk_job){reading->next_offset, job->bytes};
    job->bytes.size = 0;
    if (input->is_plain)
        job->part = input_open_part(input, job->offset, input->size);
    struct span head = input_peek(job->part ? job->part : input, JFR_HEADER_BYTES);
    if (!jfr_header_read(&job->chunk.header, head, &job->error))
        return false;
    reading->next_offset += job->chunk.header.size;
    if (!job->part)
        return read_bytes(input, job) && input_peek(input, 1).size;
    uint64_t left = input->size - job->offset;
    buffer_room(&job->bytes, (size_t)MIN(job->chunk.header.size, left));
    return job->chunk.header.size < left;
}

static void decode_chunk(void *item)
{
    struct chunk_job *job = item;
    if (!error_is_set(&job->error) && (!job->part || read_bytes(job->part, job)))
        jfr_chunk_decode(&job->chunk, buffer_span(&job->bytes), &job->error);
}

static void add_notes(struct reading *reading, const struct jfr_chunk *chunk, uint64_t offset)
{
    struct load *load = reading->load;
    if (!reading->whole_chunks++)
        load_set_version(load, "%u.%u", chunk->header.major, chunk->header.minor);
    if (chunk->period.size)
        builder_detail(load->builder, ROOT_NODE,
                       &(struct detail_spec){SPAN("sampling period"), DETAIL_SET,
                                             buffer_span(&chunk->period)});
    reading->lost_samples = saturating_sum(reading->lost_samples, chunk->lost_samples);
    if (chunk->data_loss_offset)
        load_incomplete(load, at_byte(offset + chunk->data_loss_offset),
                        "the JVM lost events because its buffers were full: record with "
                        "-XX:FlightRecorderOptions=memorysize=64m");
    if (!chunk->header.is_finished)
        load_incomplete(load, at_byte(offset),
                        "this chunk was never finished: the JVM was killed, or is still recording");
}

static void finish_chunk(struct reading *reading, struct chunk_job *job)
{
    if (error_is_set(&job->error)) {
        load_incomplete(reading->load, at_byte(job->offset + job->error.position.offset), "%s",
                        job->error.message);
    } else {
        jfr_add_samples(&reading->samples, &job->chunk);
        add_notes(reading, &job->chunk, job->offset);
    }
    if (job->part && input_broke_off(job->part))
        reading->load->input->end = job->part->end;
    input_close(job->part);
    jfr_chunk_free(&job->chunk);
}

static void read_chunks(struct reading *reading)
{
    size_t cores = load_head(reading->load).is_whole ? 1 : parallel_parts(MOST_WORKERS, 1);
    size_t worker_count = cores > 1 ? cores : 0;
    struct chunk_job jobs[MOST_WORKERS + 1] = {0};
    struct work_queue *queue = work_queue_new(worker_count, ARRAY_LEN(jobs), decode_chunk);
    bool has_more = true;
    for (size_t count = 0; has_more; count++) {
        struct chunk_job *job = count <= worker_count ? &jobs[count] : work_queue_take(queue);
        if (count > worker_count)
            finish_chunk(reading, job);
        has_more = start_chunk(reading, job);
        work_queue_submit(queue, job);
    }
    for (struct chunk_job *job; (job = work_queue_take(queue));) {
        buffer_free(&job->bytes);
        finish_chunk(reading, job);
    }
    work_queue_free(queue);
}

static bool load_jfr(struct load *load)
{
    struct reading reading = {load, {load->builder}, input_offset(load->input)};
    read_chunks(&reading);
    if (!reading.whole_chunks) {
        load->error = load->damage;
        return false;
    }
    if (reading.lost_samples)
        load_warn(load, "the JVM lost %" PRId64 " of its CPU-time samples", reading.lost_samples);
    if (reading.samples.truncated_count)
        load_warn(load,
                  "stacks that were too deep are shown under [truncated] (%" PRId64
                  " in all): record with -XX:FlightRecorderOptions=stackdepth=1024",
                  reading.samples.truncated_count);
    return true;
}

const struct loader loader_jfr = {
    .name = "jfr",
    .summary = "Java Flight Recorder files, from the JDK and async-profiler",
    .bid = bid,
    .load = load_jfr,
};
