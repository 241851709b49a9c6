#include "loaders/formats/perf/threads.h"

/* perf writes "[003]". */
static struct span cpu_number(struct span column)
{
    span_take_prefix(&column, SPAN("["));
    span_take_suffix(&column, SPAN("]"));
    while (column.size > 1 && column.data[0] == '0')
        column = span_skip(column, 1);
    return span_is_digits(column) ? column : SPAN("");
}

label_set perf_thread_labels(struct perf_threads *threads, struct builder *builder,
                             const struct perf_header *header)
{
    threads->scratch.size = 0;
    buffer_add(&threads->scratch, header->ids);
    buffer_add(&threads->scratch, header->cpu);
    buffer_add_char(&threads->scratch, ' ');
    buffer_add(&threads->scratch, header->comm);
    uint32_t index = string_table_intern(&threads->columns, buffer_span(&threads->scratch));
    if (index == threads->labels.count) {
        struct thread_spec thread = {header->comm, .tid = header->ids,
                                     .cpu = cpu_number(header->cpu)};
        if (span_find(thread.tid, '/'))
            thread.pid = span_take_until(&thread.tid, '/');
        array_push(&threads->labels, builder_thread(builder, &thread, NULL, 0));
    }
    return threads->labels.items[index];
}

void perf_threads_free(struct perf_threads *threads)
{
    string_table_free(&threads->columns);
    array_free(&threads->labels);
    buffer_free(&threads->scratch);
}
