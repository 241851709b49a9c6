#include "loaders/formats/hermes/threads.h"

uint32_t hermes_thread_index(struct hermes_threads *threads, struct span pid, struct span tid)
{
    threads->scratch.size = 0;
    buffer_add(&threads->scratch, pid);
    buffer_add_char(&threads->scratch, '/');
    buffer_add(&threads->scratch, tid);
    uint32_t index = string_table_intern(&threads->ids, buffer_span(&threads->scratch));
    array_extend(&threads->list, index + 1, (struct hermes_thread){0});
    return index;
}

void hermes_thread_set_name(struct hermes_threads *threads, uint32_t index, struct span name)
{
    free(threads->list.items[index].name);
    threads->list.items[index].name = name.size ? span_copy(name) : NULL;
}

label_set hermes_thread_labels(struct hermes_threads *threads, uint32_t index,
                               struct builder *builder)
{
    struct hermes_thread *thread = &threads->list.items[index];
    struct span ids = threads->ids.strings.items[index];
    if (thread->labels != NO_LABELS || span_equal(ids, SPAN("/")))
        return thread->labels;
    threads->scratch.size = 0;
    buffer_printf(&threads->scratch, "%s (%s)", thread->name ? thread->name : "thread", ids.data);
    struct thread_spec spec = {span_of(thread->name), buffer_span(&threads->scratch)};
    spec.pid = span_take_until(&ids, '/');
    spec.tid = ids;
    return thread->labels = builder_thread(builder, &spec, NULL, 0);
}

void hermes_threads_free(struct hermes_threads *threads)
{
    for (size_t i = 0; i < threads->list.count; i++)
        free(threads->list.items[i].name);
    array_free(&threads->list);
    string_table_free(&threads->ids);
    buffer_free(&threads->scratch);
}
