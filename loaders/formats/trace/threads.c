#include "loaders/formats/trace/threads.h"

static uint32_t find_thread(struct threads *threads, struct span pid, struct span tid)
{
    if (threads->list.count) {
        const struct thread *last = &threads->list.items[threads->last_found];
        if (span_equal(last->tid, tid) && span_equal(last->pid, pid))
            return threads->last_found;
    }
    threads->scratch.size = 0;
    buffer_add(&threads->scratch, pid);
    buffer_add_char(&threads->scratch, '\0');
    buffer_add(&threads->scratch, tid);
    threads->last_found = string_table_intern(&threads->ids, buffer_span(&threads->scratch));
    if (threads->last_found == threads->list.count) {
        struct span both = array_last(&threads->ids.strings);
        array_push(&threads->list,
                   (struct thread){span_first(both, pid.size), span_skip(both, pid.size + 1)});
    }
    return threads->last_found;
}

uint32_t threads_of_event(struct threads *threads, const struct json_value *event)
{
    const struct json_value *pid = json_get(event, TRACE_PID), *tid = json_get(event, TRACE_TID);
    return find_thread(threads, json_text(pid), json_text(tid ? tid : pid));
}

static struct thread *main_thread(struct threads *threads, struct span pid)
{
    uint32_t index = find_thread(threads, pid, pid);
    return &threads->list.items[index];
}

void threads_read_metadata(struct threads *threads, const struct json_value *event,
                           struct symbols *symbols)
{
    struct span subject = json_text(json_get(event, TRACE_NAME));
    struct span name = json_text(json_get(json_get(event, TRACE_ARGS), TRACE_NAME));
    if (span_equal(subject, SPAN("thread_name"))) {
        uint32_t index = threads_of_event(threads, event);
        threads->list.items[index].name = symbols_intern_string(symbols, name);
    } else if (span_equal(subject, SPAN("process_name"))) {
        main_thread(threads, json_text(json_get(event, TRACE_PID)))->process_name =
            symbols_intern_string(symbols, name);
    }
}

label_set threads_labels(struct threads *threads, uint32_t index, struct builder *builder)
{
    const struct symbols *symbols = builder_symbols(builder);
    struct thread thread = threads->list.items[index];
    string_id process = main_thread(threads, thread.pid)->process_name;
    /* uftrace files a thread's name under a pid that is its tid. */
    string_id name = thread.name ? thread.name : main_thread(threads, thread.tid)->name;

    struct buffer label = {0};
    if (process && process != name) {
        buffer_add(&label, symbols_string(symbols, process));
        buffer_add_text(&label, ": ");
    }
    buffer_add(&label, name ? symbols_string(symbols, name) : SPAN("thread"));
    buffer_printf(&label, " (%s/%s)", thread.pid.data, thread.tid.data);
    struct thread_spec spec = {symbols_string(symbols, name), buffer_span(&label), thread.tid,
                               symbols_string(symbols, process), thread.pid};
    label_set labels = builder_thread(builder, &spec, NULL, 0);
    buffer_free(&label);
    return labels;
}

void threads_free(struct threads *threads)
{
    for (size_t i = 0; i < threads->list.count; i++)
        event_log_free(&threads->list.items[i].event_log);
    array_free(&threads->list);
    string_table_free(&threads->ids);
    buffer_free(&threads->scratch);
}
