#include "loaders/formats/jfr/labels.h"

#include "loaders/formats/jfr/class_names.h"
#include "model/base/number.h"

static const char *const label_keys[JFR_FIELD_NAME_COUNT] = {
    [JFR_OBJECT_CLASS] = "allocated-class",
    [JFR_MONITOR_CLASS] = "lock-class",
    [JFR_PARKED_CLASS] = "lock-class",
    [JFR_THROWN_CLASS] = "exception-class",
    [JFR_STATE] = "thread-state",
    [JFR_PATH] = "file",
    [JFR_HOST] = "peer",
};

static void read_thread(struct jfr_labels *labels, const struct jfr_pools *pools,
                        struct jfr_value reference, struct jfr_label_set *set)
{
    struct jfr_object thread;
    jfr_open(pools, reference, &thread);
    if (jfr_integer(&thread, JFR_VIRTUAL)) {
        set->thread = SPAN("[virtual threads]");
        return;
    }
    struct span name = jfr_text(pools, jfr_get(&thread, JFR_JAVA_NAME), &labels->text);
    if (!name.size)
        name = jfr_text(pools, jfr_get(&thread, JFR_OS_NAME), &labels->text);
    set->thread = name.size ? arena_copy(&labels->texts, name) : SPAN("[unknown thread]");

    int64_t tid = jfr_integer(&thread, JFR_OS_THREAD_ID);
    labels->text.size = 0;
    if (tid > 0)
        buffer_add_i64(&labels->text, tid);
    set->tid = arena_copy(&labels->texts, buffer_span(&labels->text));
}

static struct span read_peer(struct jfr_labels *labels, const struct jfr_pools *pools,
                             const struct jfr_object *event)
{
    struct buffer *text = &labels->text;
    if (!jfr_text(pools, jfr_get(event, JFR_HOST), text).size)
        jfr_text(pools, jfr_get(event, JFR_ADDRESS), text);
    int64_t port = jfr_integer(event, JFR_PORT);
    if (text->size && port > 0) {
        buffer_add_char(text, ':');
        buffer_add_i64(text, port);
    }
    return buffer_span(text);
}

static struct span read_subject(struct jfr_labels *labels, const struct jfr_pools *pools,
                                const struct jfr_object *event, enum jfr_field_name subject)
{
    if (subject == JFR_HOST)
        return read_peer(labels, pools, event);
    if (subject == JFR_STATE || subject == JFR_PATH)
        return jfr_text(pools, jfr_get(event, subject), &labels->text);
    struct jfr_object class;
    jfr_open(pools, jfr_get(event, subject), &class);
    labels->text.size = 0;
    jfr_add_class_name(&labels->text, jfr_text(pools, jfr_get(&class, JFR_NAME), &labels->part));
    return buffer_span(&labels->text);
}

uint32_t jfr_read_labels(struct jfr_labels *labels, const struct jfr_pools *pools,
                         const struct jfr_object *event, enum jfr_field_name subject)
{
    struct jfr_value thread = jfr_get(event, JFR_SAMPLED_THREAD);
    if (!thread.field)
        thread = jfr_get(event, JFR_EVENT_THREAD);
    const uint64_t key[] = {
        jfr_type_index(pools->metadata, event->type),
        thread.bits,
        jfr_get(event, subject).bits,
        subject == JFR_HOST ? jfr_get(event, JFR_ADDRESS).bits : 0,
        jfr_get(event, JFR_PORT).bits,
    };
    uint32_t index =
        string_table_intern(&labels->keys, (struct span){(const char *)key, sizeof key});
    if (index == labels->sets.count) {
        struct span value = arena_copy(&labels->texts, read_subject(labels, pools, event, subject));
        struct jfr_label_set set = {.subject = {span_of(label_keys[subject]), value}};
        read_thread(labels, pools, thread, &set);
        array_push(&labels->sets, set);
    }
    return index;
}

void jfr_labels_free(struct jfr_labels *labels)
{
    array_free(&labels->sets);
    string_table_free(&labels->keys);
    arena_free(&labels->texts);
    buffer_free(&labels->part);
    buffer_free(&labels->text);
}
