/* The JSON of Hermes's sampling profiler. It looks like a Chrome trace, but has its stacks in
 * "samples" and "stackFrames", and no calls among its events. */
#include <inttypes.h>

#include "loaders/formats/hermes/threads.h"
#include "loaders/json/detect.h"
#include "loaders/json/id_tree.h"
#include "loaders/source_maps/source_maps.h"

#define TRACE_START SPAN("{\"traceEvents\"")
#define NO_TRACE "expected a trace with 'samples' and 'stackFrames'"
#define SAMPLED_FRAME "samples.#.sf"
#define PHASE "traceEvents.#.ph"
#define DURATION "traceEvents.#.dur"

enum {
    LEAF,
    WEIGHT,
    NAME,
    PARENT,
    LINE,
    COLUMN,
    OFFSET,
    FUNCTION_LINE,
    FUNCTION_COLUMN,
    FUNCTION_ADDRESS,
    SAMPLES,
    STACK_FRAMES,
    EVENTS,
    TIME,
    PID,
    TID,
    ARGS,
};

enum { MICROSECOND_DIGITS = 3 };

struct sample {
    uint32_t leaf, thread; /* indexes */
    int64_t time, weight;
};

struct trace {
    struct source_maps *maps;
    struct id_tree tree;
    struct hermes_threads threads;
    ARRAY(struct sample) samples;
};

static const struct json_key keys[] = {
    [LEAF] = JSON_KEY("sf"),
    [WEIGHT] = JSON_KEY("weight"),
    [NAME] = JSON_KEY("name"),
    [PARENT] = JSON_KEY("parent"),
    [LINE] = JSON_KEY("line"),
    [COLUMN] = JSON_KEY("column"),
    [OFFSET] = JSON_KEY("offset"),
    [FUNCTION_LINE] = JSON_KEY("funcLine"),
    [FUNCTION_COLUMN] = JSON_KEY("funcColumn"),
    [FUNCTION_ADDRESS] = JSON_KEY("funcVirtAddr"),
    [SAMPLES] = JSON_KEY("samples"),
    [STACK_FRAMES] = JSON_KEY("stackFrames"),
    [EVENTS] = JSON_KEY("traceEvents"),
    [TIME] = JSON_KEY("ts"),
    [PID] = JSON_KEY("pid"),
    [TID] = JSON_KEY("tid"),
    [ARGS] = JSON_KEY("args"),
};

static bool is_begin_phase(struct span text)
{
    return span_starts_with(text, SPAN("\"B\""));
}

static bool is_not_zero(struct span text)
{
    while (text.size && span_find(SPAN("\"0."), text.data[0]))
        text = span_skip(text, 1);
    return text.size && is_digit(text.data[0]);
}

static bool starts_sampling_trace(const struct head *head)
{
    return (json_head_has(head, SAMPLED_FRAME) ||
            (json_head_has(head, "samples") && json_head_has(head, "stackFrames"))) &&
           !json_head_has_such(head, PHASE, is_begin_phase) &&
           !json_head_has_such(head, DURATION, is_not_zero);
}

/* It outbids the reader of Chrome traces. The trace may follow the program's own output. */
static enum bid bid(const struct head *head)
{
    if (starts_sampling_trace(head))
        return BID_MAGIC;
    const char *start = span_search(head->bytes, TRACE_START);
    if (!start || start == head->bytes.data)
        return BID_NO;
    struct head rest = {span_between(start, span_end(head->bytes))};
    return starts_sampling_trace(&rest) ? BID_MAGIC : BID_NO;
}

/* Consumes what precedes the next trace, or else everything. */
static bool find_trace(struct input *input)
{
    for (struct span text; (text = input_peek(input, TRACE_START.size)).size >= TRACE_START.size;) {
        const char *start = span_search(text, TRACE_START);
        input_consume(input,
                      start ? (size_t)(start - text.data) : text.size - TRACE_START.size + 1);
        if (start)
            return true;
    }
    input_consume(input, SIZE_MAX);
    return false;
}

static bool search(struct input *input)
{
    if (json_search(input, SAMPLED_FRAME))
        return !json_search_such(input, PHASE, is_begin_phase) &&
               !json_search_such(input, DURATION, is_not_zero);
    if (!find_trace(input))
        return false;
    struct head head = {span_first(input_peek(input, HEAD_BYTES), HEAD_BYTES)};
    return starts_sampling_trace(&head);
}

static uint32_t thread_of(struct trace *trace, const struct json_value *item)
{
    return hermes_thread_index(&trace->threads, json_text(json_get(item, PID)),
                               json_text(json_get(item, TID)));
}

static bool read_event(struct json *json, const struct json_value *item, void *context)
{
    (void)json;
    struct trace *trace = context;
    if (span_equal(json_text(json_get(item, NAME)), SPAN("thread_name")))
        hermes_thread_set_name(&trace->threads, thread_of(trace, item),
                               json_text(json_get(json_get(item, ARGS), NAME)));
    return true;
}

static bool read_sample(struct json *json, const struct json_value *item, void *context)
{
    struct trace *trace = context;
    struct sample sample = {.thread = thread_of(trace, item), .time = NO_TIME, .weight = 1};
    int64_t leaf;
    if (!json_expect_member(json, item, LEAF, 0, &leaf) ||
        (json_get(item, WEIGHT) && !json_expect_member(json, item, WEIGHT, 0, &sample.weight)) ||
        (json_get(item, TIME) &&
         !json_expect_member(json, item, TIME, MICROSECOND_DIGITS, &sample.time)))
        return false;
    sample.leaf = id_tree_index(&trace->tree, leaf);
    array_push(&trace->samples, sample);
    return true;
}

/* "name(file:line:column)", where the name and the file may hold brackets and colons. */
static void split_off_file(struct function_spec *function)
{
    struct span text = function->name;
    if (!span_take_suffix(&text, SPAN(")")))
        return;
    for (int numbers = 0; numbers < 2; numbers++) {
        const char *colon = span_find_last(text, ':');
        if (!colon)
            return;
        text = span_between(text.data, colon);
    }
    const char *bracket = span_find_unclosed(text);
    if (!bracket && !(bracket = span_find(text, '(')))
        return;
    function->name = span_between(text.data, bracket);
    function->file = span_between(bracket + 1, span_end(text));
}

/* An entry is a place in a function. Without debug information, an address tells functions apart.
 */
static frame_id intern_frame(struct builder *builder, struct source_maps *maps,
                             const struct json_value *entry)
{
    uint32_t address_plus_one = json_ordinal(json_get(entry, FUNCTION_ADDRESS), 0);
    uint32_t column = json_ordinal(json_get(entry, FUNCTION_COLUMN), 1);
    struct function_spec function = {
        .name = json_text(json_get(entry, NAME)),
        .line = json_ordinal(json_get(entry, FUNCTION_LINE), 1),
        .discriminator = key_of_pair(address_plus_one, column),
    };
    if (json_get(entry, LINE))
        split_off_file(&function);
    if (!function.name.size)
        function.name = SPAN("(anonymous)");
    struct site_spec site = {.line = json_ordinal(json_get(entry, LINE), 1),
                             .column = json_ordinal(json_get(entry, COLUMN), 1)};
    site.has_offset = parse_u64(json_text(json_get(entry, OFFSET)), &site.offset);
    if (address_plus_one && site.has_offset)
        source_maps_move_bytecode(maps, &function, address_plus_one - 1, &site);
    else
        source_maps_move_hermes(maps, &function, column, &site);
    return builder_site(builder, builder_function(builder, &function), &site);
}

static bool read_frame(struct json *json, const struct json_value *item, void *context)
{
    struct trace *trace = context;
    struct id_tree *tree = &trace->tree;
    int64_t id, parent;
    if (!parse_i64(json->name, &id) || !json_get(item, NAME))
        return json_fail(json, item, "expected a frame with a numeric key and a 'name'");
    uint32_t index = id_tree_index(tree, id);
    if (!id_tree_define(tree, index, intern_frame(json->load->builder, trace->maps, item), json,
                        item))
        return false;
    return !json_get(item, PARENT) ||
           (json_expect_member(json, item, PARENT, 0, &parent) &&
            id_tree_link(tree, id_tree_index(tree, parent), index, json, item));
}

/* The frames come last, so a truncated file loses the stacks of some or all samples. */
static bool build(struct trace *trace, struct load *load, bool is_cut)
{
    struct id_tree *tree = &trace->tree;
    const struct id_node *undefined = id_tree_first_undefined(tree);
    if (undefined && !is_cut)
        return error_set(&load->error,
                         "frame %" PRId64 " is used, but is not defined in 'stackFrames'",
                         undefined->id);
    if (!id_tree_build(tree, load))
        return false;
    if (is_cut && builder_is_empty(load->builder))
        return error_at(&load->error, load->damage.position,
                        "the JSON is cut short here, before the names of its frames");
    metric_id samples = builder_samples_metric(load->builder);
    for (size_t i = 0; i < trace->samples.count; i++) {
        const struct sample *sample = &trace->samples.items[i];
        node_id node = tree->nodes.items[sample->leaf].place;
        if (node == NO_NODE)
            continue;
        label_set labels = hermes_thread_labels(&trace->threads, sample->thread, load->builder);
        builder_add_value(load->builder,
                          builder_timed_sample(load->builder, node, labels, sample->time), samples,
                          sample->weight);
        builder_count_samples(load->builder, samples, sample->weight);
        source_maps_note(trace->maps, node, labels);
    }
    return true;
}

static bool load_sampling(struct load *load)
{
    struct head head = load_head(load);
    if (!starts_sampling_trace(&head) && !json_head_is_json(&head) && !find_trace(load->input))
        return error_set(&load->error, NO_TRACE);
    struct trace trace = {source_maps_open(load)};
    struct json json;
    json_open(&json, load, JSON_KEYS(keys));
    json_enter(&json, JSON_OBJECT);
    bool has_frames = false;
    while (json_next(&json)) {
        has_frames |= json.key == STACK_FRAMES;
        if (json.key == SAMPLES)
            json_each_of(&json, JSON_ARRAY, read_sample, &trace);
        else if (json.key == EVENTS)
            json_each_of(&json, JSON_ARRAY, read_event, &trace);
        else if (json.key == STACK_FRAMES)
            json_each_of(&json, JSON_OBJECT, read_frame, &trace);
        else
            json_skip(&json);
    }
    if (!has_frames && json.state == JSON_READING)
        json_fail(&json, NULL, NO_TRACE);
    /* Skip any program output that follows, so that only a second trace counts as unread data. */
    find_trace(load->input);
    bool loaded = json_close(&json) && build(&trace, load, json.state == JSON_CUT);
    source_maps_close(trace.maps);
    id_tree_free(&trace.tree);
    hermes_threads_free(&trace.threads);
    array_free(&trace.samples);
    return loaded;
}

const struct loader loader_hermes_sampling = {
    .name = "hermes-sampling",
    .summary = "the sampling trace of Hermes, which React Native saves",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_sampling,
};
