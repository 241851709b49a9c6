#include "loaders/parts.h"

#include "model/base/parallel.h"
#include "model/builder/graft.h"

enum { LEAST_PART_BYTES = 1 << 20 };

struct parts {
    const struct part_reader *reader;
    struct load *loads;
    bool *succeeded;
    size_t count;
    size_t stride; /* between two builders that are to be joined */
};

/* The offset of the first record that starts after `offset`, or the end of the file. */
static uint64_t next_record(const struct input *whole, uint64_t offset,
                            const struct part_reader *reader)
{
    struct input *input = input_open_part(whole, offset, whole->size);
    uint64_t found = whole->size;
    struct span line;
    bool more = input_line(input, &line);
    while (more && found == whole->size) {
        uint64_t start = input_offset(input);
        more = input_line(input, &line);
        if (more && (!reader->starts_record || reader->starts_record(line, reader->context)))
            found = start;
    }
    input_close(input);
    return found;
}

static void read_part(void *context, size_t index)
{
    struct parts *parts = context;
    parts->succeeded[index] = parts->reader->read(&parts->loads[index], parts->reader->context);
}

static void join_pair(void *context, size_t index)
{
    struct parts *parts = context;
    struct load *first = &parts->loads[index * 2 * parts->stride];
    graft_part(first->builder, first[parts->stride].builder);
    first[parts->stride].builder = NULL;
}

static void join_builders(struct parts *parts)
{
    for (parts->stride = 1; parts->stride < parts->count; parts->stride *= 2)
        parallel_run((parts->count + parts->stride - 1) / (2 * parts->stride), join_pair, parts);
}

static void keep_first(struct error *kept, struct error found, uint64_t lines_before)
{
    if (found.position.line)
        found.position.line += lines_before;
    if (!error_is_set(kept))
        *kept = found;
}

static void add_skipped(struct skipped_lines *sum, struct skipped_lines part, uint64_t lines_before)
{
    if (!sum->count)
        sum->first = part.first + lines_before;
    sum->count += part.count;
}

static void report_part(struct load *load, const struct load *part)
{
    struct input *whole = load->input;
    keep_first(&load->error, part->error, whole->line_number);
    keep_first(&load->damage, part->damage, whole->line_number);
    if (!input_broke_off(whole))
        whole->end.only_damaged = part->input->end.only_damaged;
    keep_first(&whole->end.error, part->input->end.error, whole->line_number);
    add_skipped(&load->ignored, part->ignored, whole->line_number);
    add_skipped(&load->lost, part->lost, whole->line_number);
    whole->line_number += part->input->line_number;
}

static void open_parts(struct load *load, struct parts *parts)
{
    const struct input *whole = load->input;
    uint64_t first = input_offset(whole);
    uint64_t start = first;
    for (size_t i = 0; i < parts->count; i++) {
        uint64_t share = first + part_start((size_t)(whole->size - first), parts->count, i + 1);
        uint64_t end = next_record(whole, MAX(start, share), parts->reader);
        parts->loads[i] = (struct load){
            .input = input_open_part(whole, start, end),
            .builder = i ? builder_new(NULL, load->options->renames) : load->builder,
            .path = load->path,
            .options = load->options,
        };
        start = end;
    }
}

bool load_in_parts(struct load *load, const struct part_reader *reader)
{
    struct input *whole = load->input;
    size_t count = whole->is_plain ? parallel_parts((size_t)(whole->size - input_offset(whole)),
                                                    LEAST_PART_BYTES)
                                   : 1;
    if (count == 1)
        return reader->read(load, reader->context);

    struct parts parts = {reader, xmalloc(count, sizeof *parts.loads), xmalloc(count, sizeof(bool)),
                          count, 0};
    open_parts(load, &parts);
    parallel_run(count, read_part, &parts);

    bool succeeded = true;
    for (size_t i = 0; i < count; i++) {
        if (succeeded)
            report_part(load, &parts.loads[i]);
        succeeded &= parts.succeeded[i];
        input_close(parts.loads[i].input);
    }
    if (succeeded)
        join_builders(&parts);
    for (size_t i = 1; i < count; i++)
        builder_free(parts.loads[i].builder);
    free(parts.succeeded);
    free(parts.loads);
    return succeeded;
}
