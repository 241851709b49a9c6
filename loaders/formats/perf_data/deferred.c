#include "loaders/formats/perf_data/deferred.h"

static struct deferred_list *list_of(struct deferred *deferred, uint32_t tid)
{
    uint32_t place = key_table_intern(&deferred->tids, tid);
    array_extend(&deferred->lists, place + 1, (struct deferred_list){0});
    return &deferred->lists.items[place];
}

void deferred_hold(struct deferred *deferred, uint32_t tid, struct deferred_trace trace)
{
    address_space_share(trace.capture.user_space);
    address_space_share(trace.capture.kernel_space);
    struct deferred_list *list = list_of(deferred, tid);
    array_push(&list->traces, trace);
}

static void submit_trace(const struct deferred_trace *held, const struct stack_capture *capture,
                         struct traces *traces)
{
    traces_capture(traces, held->trace, capture);
    traces_adopt(traces, held->memory);
    address_space_release(held->capture.user_space);
    address_space_release(held->capture.kernel_space);
}

void deferred_complete(struct deferred *deferred, struct traces *traces, uint32_t tid,
                       uint64_t cookie, struct span chain, struct address_space *user_space)
{
    struct deferred_list *list = list_of(deferred, tid);
    for (size_t i = 0; i < list->traces.count; i++) {
        const struct deferred_trace *held = &list->traces.items[i];
        struct stack_capture capture = held->capture;
        if (held->cookie == cookie) {
            capture.raw.deferred_chain = chain;
            capture.user_space = user_space;
        }
        submit_trace(held, &capture, traces);
    }
    list->traces.count = 0;
}

void deferred_finish(struct deferred *deferred, struct traces *traces)
{
    for (size_t i = 0; i < deferred->lists.count; i++) {
        struct deferred_list *list = &deferred->lists.items[i];
        for (size_t j = 0; j < list->traces.count; j++)
            submit_trace(&list->traces.items[j], &list->traces.items[j].capture, traces);
        array_free(&list->traces);
    }
    array_free(&deferred->lists);
    key_table_free(&deferred->tids);
}
