#include "loaders/formats/memprof/counters.h"

#include "loaders/formats/memprof/words.h"
#include "loaders/symbols/demangle.h"

enum { FIRST_WITH_BITMAPS = 11, CONTEXT_SENSITIVE_BIT = 60 };

/* A first counter from here up only marks the function as warm or hot. */
#define LOWEST_MARK (UINT64_MAX - 1)

static void split_key(struct span key, struct counted_function *function)
{
    const char *separator = span_find_last(key, ';');
    if (!separator && !span_find(key, '[')) /* an Objective-C method has colons of its own */
        separator = span_find_last(key, ':');
    function->file = span_between(key.data, separator ? separator : key.data);
    function->name = separator ? span_between(separator + 1, span_end(key)) : key;
}

bool counters_next(struct table *table, struct counted_function *function)
{
    if (!table_next(table))
        return false;
    uint64_t key_size = cursor_u64(&table->item);
    uint64_t data_size = cursor_u64(&table->item);
    split_key(cursor_bytes(&table->item, key_size), function);
    function->records = cursor_take(&table->item, data_size);
    return cursor_ok(&table->item);
}

/* Moves past a record and returns its counters, or none if they must not be added. */
static struct cursor take_counters(const struct container *container, struct cursor *records)
{
    uint64_t hash = cursor_u64(records);
    struct cursor counters = take_words(records, "counters");
    if (container->version >= FIRST_WITH_BITMAPS)
        take_words(records, "bitmap bytes");
    cursor_bytes(records, cursor_u32(records) - (uint32_t)sizeof(uint32_t)); /* value profiles */

    struct cursor first = counters;
    bool is_duplicate = container->counts_ir && hash >> CONTEXT_SENSITIVE_BIT & 1;
    if (is_duplicate || (cursor_more(&first) && cursor_u64(&first) >= LOWEST_MARK))
        counters.rest.size = 0;
    return counters;
}

static int64_t sum_counters(const struct container *container, struct cursor records)
{
    int64_t sum = 0;
    while (cursor_more(&records))
        for (struct cursor counters = take_counters(container, &records); cursor_more(&counters);)
            if (__builtin_add_overflow(sum, cursor_u64(&counters), &sum))
                cursor_fail(&counters,
                            "the sum of 'count' overflows: it is past the limit of 2^63");
    return sum;
}

void counters_load(struct load *load, const struct container *container)
{
    struct builder *builder = load->builder;
    metric_id metric =
        builder_metric(builder, &(struct metric_spec){SPAN("count"), .is_count = true});
    builder_origin(builder)->counted = "counter increments";
    struct buffer scratch = {0};
    struct table table = table_open(&container->file, container->counters_index);
    for (struct counted_function function; counters_next(&table, &function);) {
        struct function_spec spec = {demangle(function.name, &scratch), function.file};
        node_id node = builder_child(builder, ROOT_NODE, builder_function(builder, &spec));
        if (!builder_add(builder, node, metric, sum_counters(container, function.records)))
            cursor_fail(&function.records, "%s", builder_failure(builder)->message);
    }
    buffer_free(&scratch);
    load_set_version(load, "counters, container %u", container->version);
}
