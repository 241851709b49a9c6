#include "loaders/formats/trace/scripts.h"

/* A whole profile in one event has no id. */
static struct script_profile *profile_of(struct scripts *scripts, struct threads *threads,
                                         const struct json_value *event, bool is_whole)
{
    struct buffer id = {0};
    buffer_add(&id, json_text(json_get(event, TRACE_PID)));
    buffer_add_char(&id, is_whole ? '\n' : '\0');
    if (is_whole)
        buffer_add_i64(&id, (int64_t)scripts->list.count);
    buffer_add(&id, json_text(json_get(event, V8_ID)));
    uint32_t index = string_table_intern(&scripts->ids, buffer_span(&id));
    buffer_free(&id);
    if (index == scripts->list.count)
        array_push(&scripts->list,
                   (struct script_profile){{.maps = scripts->maps},
                                           .thread = threads_of_event(threads, event),
                                           .order = index});
    return &scripts->list.items[index];
}

static bool visit_all(struct json *json, const struct json_value *array, json_visitor *visit,
                      struct v8_profile *profile)
{
    JSON_FOR_EACH (item, array)
        if (!visit(json, item, profile))
            return false;
    return true;
}

static bool read_chunk(struct script_profile *script, struct json *json,
                       const struct json_value *event)
{
    struct v8_profile *v8 = &script->v8;
    const struct json_value *data = json_get(json_get(event, TRACE_ARGS), TRACE_DATA);
    const struct json_value *piece = json_get(data, TRACE_CPU_PROFILE);
    const struct json_value *deltas = json_get(data, V8_TIME_DELTAS);
    struct chunk chunk = {.order = script->chunks.count,
                          .first_sample = v8->samples.count,
                          .first_time = v8->times.count};
    json_number(json_get(event, TRACE_TIME), MICROSECOND_DIGITS, &chunk.time);
    json_number(json_get(piece, TRACE_START_TIME), MICROSECOND_DIGITS, &v8->start);
    if (!visit_all(json, json_get(piece, V8_NODES), v8_read_node, v8) ||
        !visit_all(json, json_get(piece, V8_SAMPLES), v8_read_sample, v8) ||
        !visit_all(json, deltas ? deltas : json_get(piece, V8_TIME_DELTAS), v8_read_time, v8))
        return false;
    chunk.sample_count = v8->samples.count - chunk.first_sample;
    chunk.time_count = v8->times.count - chunk.first_time;
    array_push(&script->chunks, chunk);
    return true;
}

/* Chunks come from the sampler's thread, and this event from the thread that is sampled. */
static void read_start(struct script_profile *script, struct threads *threads,
                       const struct json_value *event)
{
    const struct json_value *start =
        json_get(json_get(json_get(event, TRACE_ARGS), TRACE_DATA), TRACE_START_TIME);
    script->thread = threads_of_event(threads, event);
    json_number(start ? start : json_get(event, TRACE_TIME), MICROSECOND_DIGITS, &script->v8.start);
}

bool scripts_read_event(struct scripts *scripts, struct threads *threads, struct json *json,
                        const struct json_value *event)
{
    struct span name = json_text(json_get(event, TRACE_NAME));
    bool is_whole = span_equal(name, SPAN("CpuProfile"));
    if (!scripts->maps)
        scripts->maps = source_maps_open(json->load);
    if (span_equal(name, SPAN("Profile")))
        read_start(profile_of(scripts, threads, event, false), threads, event);
    else if (is_whole || span_equal(name, SPAN("ProfileChunk")))
        return read_chunk(profile_of(scripts, threads, event, is_whole), json, event);
    return true;
}

static int compare_chunks(const void *left, const void *right)
{
    const struct chunk *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->order, b->order);
}

static void put_chunks_in_order(struct script_profile *script)
{
    struct v8_profile *v8 = &script->v8, ordered = {0};
    qsort(script->chunks.items, script->chunks.count, sizeof(struct chunk), compare_chunks);
    for (size_t i = 0; i < script->chunks.count; i++) {
        const struct chunk *chunk = &script->chunks.items[i];
        for (size_t k = 0; k < chunk->sample_count; k++)
            array_push(&ordered.samples, v8->samples.items[chunk->first_sample + k]);
        for (size_t k = 0; k < chunk->time_count; k++)
            array_push(&ordered.times, v8->times.items[chunk->first_time + k]);
    }
    array_free(&v8->samples);
    array_free(&v8->times);
    v8->samples = ordered.samples;
    v8->times = ordered.times;
}

static int compare_scripts(const void *left, const void *right)
{
    const struct script_profile *a = left, *b = right;
    int order = COMPARE(a->thread, b->thread);
    order = order ? order : COMPARE(a->v8.start, b->v8.start);
    return order ? order : COMPARE(a->order, b->order);
}

/* Several profilers can sample one thread at once. The one that started first has that time. */
bool scripts_build(struct scripts *scripts, struct threads *threads, struct load *load)
{
    if (scripts->list.count)
        qsort(scripts->list.items, scripts->list.count, sizeof *scripts->list.items,
              compare_scripts);
    int64_t covered_until = INT64_MIN;
    for (size_t i = 0; i < scripts->list.count; i++) {
        struct script_profile *script = &scripts->list.items[i];
        if (!script->v8.start || (i && script->thread != script[-1].thread))
            covered_until = INT64_MIN;
        if (!script->v8.tree.nodes.count)
            continue;
        put_chunks_in_order(script);
        script->v8.labels = threads_labels(threads, script->thread, load->builder);
        if (!v8_build(&script->v8, load, "js-time", &covered_until))
            return false;
    }
    return true;
}

void scripts_free(struct scripts *scripts)
{
    for (size_t i = 0; i < scripts->list.count; i++) {
        v8_free(&scripts->list.items[i].v8);
        array_free(&scripts->list.items[i].chunks);
    }
    array_free(&scripts->list);
    source_maps_close(scripts->maps);
    string_table_free(&scripts->ids);
}
