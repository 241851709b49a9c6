#include "loaders/formats/perf_data/reader.h"

#include <inttypes.h>

#include "loaders/formats/perf_data/costs.h"
#include "loaders/formats/perf_data/deferred.h"
#include "loaders/formats/perf_data/files.h"
#include "loaders/formats/perf_data/mappings.h"
#include "loaders/formats/perf_data/order.h"
#include "loaders/formats/perf_data/registers.h"
#include "model/base/limits.h"

struct reader {
    struct load *load;
    struct data_files files;
    struct header header;
    struct order order;
    struct tasks tasks;
    struct walk_context context;
    struct traces *traces; /* NULL until the first sample */
    struct deferred deferred;
    struct costs costs;
    uint64_t lost_records, lost_samples;
    const char *unsupported_feature;
};

static bool can_continue(const struct reader *reader)
{
    return !error_is_set(&reader->load->error) && !reader->unsupported_feature;
}

/* By now even a pipe has described the machine. */
static void start_traces(struct reader *reader)
{
    struct header *header = &reader->header;
    symbolizer_set_kernel(reader->context.symbolizer, header_build_id(header, SPAN(KERNEL_NAME)),
                          span_of(header->texts[FEATURE_KERNEL_RELEASE]));
    mappings_assume_kernel(&reader->tasks, reader->context.symbolizer, header);
    reader->context.architecture = registers_architecture(header);
    reader->context.is_swapped = header->is_swapped;
    uint64_t size = 0;
    for (size_t i = 0; i < reader->files.list.count; i++)
        size += reader->files.list.items[i].mapped.bytes.size;
    reader->traces = traces_new(&reader->context, size);
}

static const char *find_unsupported_feature(const struct reader *reader,
                                            const struct sample *sample)
{
    const struct attr *attr = &reader->header.attrs.list.items[sample->attr];
    if (attr->sample_fields & SAMPLE_BRANCH_STACK && attr->branch_options & BRANCH_CALL_STACK)
        return "LBR call stacks";
    if (attr->is_bpf_off_cpu)
        return "offcpu-time events";
    if (sample->stack.mode == MODE_GUEST_KERNEL || sample->stack.mode == MODE_GUEST_USER)
        return "samples of virtual machines";
    if (sample->stack.has_dump && sample->stack.registers.size &&
        (!reader->context.architecture || sample->is_32_bit))
        return "DWARF stacks of architectures other than x86-64 and aarch64";
    return NULL;
}

static void add_sample(struct reader *reader, struct record *record)
{
    struct error *error = &reader->load->error;
    struct sample sample;
    if (!sample_read(&reader->header, record, &sample, error))
        return;
    if (!reader->traces)
        start_traces(reader);
    reader->unsupported_feature = find_unsupported_feature(reader, &sample);
    if (reader->unsupported_feature)
        return;

    struct tasks *tasks = &reader->tasks;
    struct stack_capture capture = {sample.stack, *tasks_space(tasks, sample.stamp.pid),
                                    tasks->kernel_space};
    trace_id trace = traces_reserve(reader->traces);
    label_set labels = tasks_labels(tasks, reader->load->builder, &sample.stamp, THREAD_RUNNING);
    costs_add_sample(&reader->costs, &reader->header, &sample, trace, labels, error);
    uint64_t cookie;
    if (raw_stack_take_cookie(&capture.raw, reader->header.is_swapped, &cookie)) {
        deferred_hold(&reader->deferred, sample.stamp.tid,
                      (struct deferred_trace){trace, cookie, capture, record_take_body(record)});
    } else {
        traces_capture(reader->traces, trace, &capture);
        traces_adopt(reader->traces, record_take_body(record));
    }
    if (trace == LIMIT_SAMPLES)
        error_set(error, "the profile is past the limit of 2^31 samples");
}

static void add_deferred_chain(struct reader *reader, struct record *record, struct fields body)
{
    uint64_t cookie = fields_u64(&body);
    struct span chain = fields_words(&body, fields_u64(&body), 1, "frames");
    struct stamp stamp = record_stamp(&reader->header, record);
    if (!reader->traces)
        return;
    deferred_complete(&reader->deferred, reader->traces, stamp.tid, cookie, chain,
                      *tasks_space(&reader->tasks, stamp.pid));
    traces_adopt(reader->traces, record_take_body(record));
}

/* The idle task, which has the tid 0 on every CPU, does not wait. */
static void add_switch(struct reader *reader, const struct record *record)
{
    struct stamp stamp = record_stamp(&reader->header, record);
    if (!stamp.tid || stamp.tid == NO_ID || !stamp.time)
        return;
    enum thread_state state =
        record->misc & MISC_SWITCH_PREEMPTED ? THREAD_PREEMPTED : THREAD_BLOCKED;
    if (record->misc & MISC_SWITCH_OUT)
        costs_switch_out(&reader->costs, &stamp,
                         tasks_labels(&reader->tasks, reader->load->builder, &stamp, state));
    else
        costs_switch_in(&reader->costs, &stamp);
}

/* Takes the record over. */
static void apply(struct reader *reader, struct record *record)
{
    struct error *error = &reader->load->error;
    struct fields body = record_fields(record, reader->header.is_swapped, error);
    switch (record->type) {
    case RECORD_SAMPLE:
        add_sample(reader, record);
        break;
    case RECORD_CALLCHAIN_DEFERRED:
        add_deferred_chain(reader, record, body);
        break;
    case RECORD_MMAP:
    case RECORD_MMAP2:
    case RECORD_KSYMBOL:
        mappings_add(&reader->tasks, reader->context.symbolizer, &reader->header, record, error);
        break;
    case RECORD_COMM:
        tasks_rename(&reader->tasks, record->misc, body);
        break;
    case RECORD_FORK:
        tasks_fork(&reader->tasks, record->misc, body);
        break;
    case RECORD_SWITCH:
    case RECORD_SWITCH_CPU_WIDE:
        add_switch(reader, record);
        break;
    case RECORD_LOST:
        fields_u64(&body); /* the id */
        reader->lost_records += fields_u64(&body);
        break;
    case RECORD_LOST_SAMPLES:
        reader->lost_samples += record->misc & MISC_LOST_ON_PURPOSE ? 0 : fields_u64(&body);
        break;
    case RECORD_AUXTRACE_INFO:
    case RECORD_AUXTRACE:
        reader->unsupported_feature = "a hardware trace";
        break;
    case RECORD_FINISHED_ROUND:
        order_finish_round(&reader->order);
        break;
    default:
        header_update(&reader->header, record, error);
    }
    if (error_is_set(error))
        data_files_locate_error(&reader->files, record);
    else if (progress_cancelled(reader->load->options->progress))
        error_set(error, CANCELLED_MESSAGE);
    data_files_note_progress(&reader->files, record);
    free(record_take_body(record));
}

static void apply_released(struct reader *reader)
{
    for (struct record record; can_continue(reader) && order_take(&reader->order, &record);)
        apply(reader, &record);
}

static void read_records(struct reader *reader)
{
    struct record record;
    while (can_continue(reader) && data_files_next(&reader->files, &reader->header, &record)) {
        uint64_t time =
            record.type < RECORD_FIRST_OF_TOOL ? record_time(&reader->header, &record) : 0;
        if (time) {
            data_files_note_time(&reader->files, time);
            data_files_note_progress(&reader->files, &record);
            order_add(&reader->order, &record, time);
        } else if (record.type != RECORD_FINISHED_ROUND || !reader->header.is_folder) {
            apply(reader, &record);
        }
        apply_released(reader);
    }
    if (can_continue(reader))
        order_release_all(&reader->order);
    apply_released(reader);
    deferred_finish(&reader->deferred, reader->traces);
}

/* When perf exits, it repeats the lost records as lost samples. */
static void build(struct reader *reader)
{
    struct load *load = reader->load;
    node_id *nodes = NULL;
    if (reader->traces) {
        traces_wait(reader->traces);
        data_files_release(&reader->files);
        nodes = traces_build(reader->traces, load);
    }
    costs_build(&reader->costs, &reader->header.attrs, nodes, load->builder);
    free(nodes);
    header_describe(&reader->header, load->builder);
    uint64_t lost = MAX(reader->lost_records, reader->lost_samples);
    if (lost)
        load_incomplete(load, NOWHERE,
                        "perf lost %" PRIu64 " sample%s: record with a lower -F or a larger -m",
                        lost, lost == 1 ? "" : "s");
}

enum perf_data_result perf_data_read(struct load *load, int fd, const char **feature)
{
    struct reader reader = {load,
                            .context = {symbolizer_new(load), .lock = PTHREAD_MUTEX_INITIALIZER}};
    if (reader.context.symbolizer && data_files_open(&reader.files, &reader.header, fd, load))
        read_records(&reader);
    if (can_continue(&reader))
        build(&reader);
    data_files_check(&reader.files);

    traces_free(reader.traces);
    walk_context_free(&reader.context);
    symbolizer_free(reader.context.symbolizer);
    costs_free(&reader.costs);
    tasks_free(&reader.tasks);
    order_free(&reader.order);
    header_free(&reader.header);
    data_files_close(&reader.files);
    *feature = reader.unsupported_feature;
    return error_is_set(&load->error) ? PERF_DATA_FAILED
           : *feature                 ? PERF_DATA_FOREIGN
                                      : PERF_DATA_LOADED;
}
