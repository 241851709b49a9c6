/* speedscope's JSON, which py-spy, pyinstrument, rbspy and dotnet-trace write. */
#include "loaders/formats/speedscope/document.h"
#include "loaders/json/detect.h"
#include "loaders/json/json.h"

enum {
    TYPE,
    FRAME,
    AT,
    NAME,
    FILE_NAME,
    LINE,
    COLUMN,
    UNIT,
    START_VALUE,
    END_VALUE,
    SAMPLES,
    WEIGHTS,
    EVENTS,
    SHARED,
    FRAMES,
    PROFILES,
    EXPORTER,
};

static const struct json_key keys[] = {
    [TYPE] = JSON_KEY("type"),
    [FRAME] = JSON_KEY("frame"),
    [AT] = JSON_KEY("at"),
    [NAME] = JSON_KEY("name"),
    [FILE_NAME] = JSON_KEY("file"),
    [LINE] = JSON_KEY("line"),
    [COLUMN] = JSON_KEY("col"),
    [UNIT] = JSON_KEY("unit"),
    [START_VALUE] = JSON_KEY("startValue"),
    [END_VALUE] = JSON_KEY("endValue"),
    [SAMPLES] = JSON_KEY("samples"),
    [WEIGHTS] = JSON_KEY("weights"),
    [EVENTS] = JSON_KEY("events"),
    [SHARED] = JSON_KEY("shared"),
    [FRAMES] = JSON_KEY("frames"),
    [PROFILES] = JSON_KEY("profiles"),
    [EXPORTER] = JSON_KEY("exporter"),
};

static const struct speedscope_unit units[] = {
    {"nanoseconds", "time", UNIT_NANOSECONDS, 0},
    {"microseconds", "time", UNIT_NANOSECONDS, 3},
    {"milliseconds", "time", UNIT_NANOSECONDS, 6},
    {"seconds", "time", UNIT_NANOSECONDS, 9},
    {"bytes", "bytes", UNIT_BYTES, 0},
    {"none", "none", UNIT_COUNT, 0},
};

struct reader {
    struct json json;
    struct speedscope document;
    ARRAY(uint32_t) last_stacks; /* by depth, of the sample before: most of them are met again */
};

static bool names_speedscope(struct span text)
{
    return span_take_prefix(&text, SPAN("\"")) &&
           span_search(span_take_until(&text, '"'), SPAN("speedscope"));
}

static enum bid bid(const struct head *head)
{
    bool fits = json_head_has_such(head, "$schema", names_speedscope) ||
                (json_head_has(head, "shared") && json_head_has(head, "profiles"));
    return fits ? BID_STRONG : BID_NO;
}

static bool search(struct input *input)
{
    return json_search(input, "profiles") && json_search(input, "shared");
}

static struct speedscope_profile *current_profile(struct reader *reader)
{
    return &array_last(&reader->document.profiles);
}

/* dotnet-trace ends each stack with one of these, which only says what kind of code was running. */
static bool is_dotnet_marker(const struct function_spec *function)
{
    return !function->file.size && (span_equal(function->name, SPAN("CPU_TIME")) ||
                                    span_equal(function->name, SPAN("UNMANAGED_CODE_TIME")));
}

/* py-spy has an entry for each line of a function, so the line is no part of its identity. */
static bool read_frame(struct json *json, const struct json_value *item, void *context)
{
    struct reader *reader = context;
    struct builder *builder = json->load->builder;
    if (!json_is(item, JSON_OBJECT))
        return json_fail(json, item, "expected a frame, which is an object");
    struct function_spec function = {.name = json_text(json_get(item, NAME)),
                                     .file = json_text(json_get(item, FILE_NAME))};
    if (!function.name.size)
        function.name = SPAN("(anonymous)");
    struct site_spec site = {.line = json_ordinal(json_get(item, LINE), 1),
                             .column = json_ordinal(json_get(item, COLUMN), 1)};
    array_push(&reader->document.frames,
               is_dotnet_marker(&function)
                   ? NO_FRAME
                   : builder_site(builder, builder_function(builder, &function), &site));
    return true;
}

static bool read_frame_number(struct reader *reader, const struct json_value *value,
                              uint32_t *number)
{
    struct speedscope *document = &reader->document;
    int64_t tenths;
    bool is_number =
        json_number(value, 1, &tenths) && tenths % 10 == 0 && tenths >= 0 && tenths / 10 < NO_KEY;
    *number = is_number ? (uint32_t)(tenths / 10) : 0;
    if (!is_number)
        return json_fail(&reader->json, value, "expected a frame index, found '%.*s'",
                         SPAN_ARG(json_text(value)));
    if (*number >= document->frames_needed) {
        document->frames_needed = (size_t)*number + 1;
        document->highest_use = json_position(&reader->json, value);
    }
    return true;
}

static bool read_sample(struct json *json, const struct json_value *item, void *context)
{
    struct reader *reader = context;
    struct speedscope_profile *profile = current_profile(reader);
    if (!json_is(item, JSON_ARRAY))
        return json_fail(json, item, "expected a stack, which is an array of numbers");
    uint32_t stack = NO_KEY, frame;
    size_t depth = 0;
    JSON_FOR_EACH (value, item) {
        if (!read_frame_number(reader, value, &frame))
            return false;
        uint64_t pair = key_of_pair(stack, frame);
        if (depth == reader->last_stacks.count ||
            profile->stacks.keys.items[reader->last_stacks.items[depth]] != pair) {
            reader->last_stacks.count = depth;
            array_push(&reader->last_stacks, key_table_intern(&profile->stacks, pair));
        }
        stack = reader->last_stacks.items[depth++];
    }
    array_push(&profile->samples, stack);
    return true;
}

static bool read_value(struct json *json, const struct json_value *item, void *context)
{
    struct speedscope_profile *profile = current_profile(context);
    int64_t number;
    if (json_number(item, METRIC_FRACTION_DIGITS, &number))
        profile->has_fractions |= number % METRIC_FRACTION_SCALE != 0;
    else if (!json_expect_number(json, item, profile->is_evented ? "at" : "weights", 0, &number))
        return false;
    buffer_add(&profile->values, json_text(item));
    buffer_add_char(&profile->values, ' ');
    profile->value_count++;
    return true;
}

static bool read_event(struct json *json, const struct json_value *item, void *context)
{
    struct span type = json_text(json_get(item, TYPE));
    const struct json_value *frame = json_get(item, FRAME), *at = json_get(item, AT);
    struct event event = {.kind = span_equal(type, SPAN("O")) ? EVENT_ENTER : EVENT_LEAVE};
    if (!frame || !at || (event.kind == EVENT_LEAVE && !span_equal(type, SPAN("C"))))
        return json_fail(json, item, "expected an event with 'frame', 'at' and the 'type' O or C");
    if (!read_frame_number(context, frame, &event.name) || !read_value(json, at, context))
        return false;
    event.function = event.name;
    event_log_add(&current_profile(context)->event_log, event);
    return true;
}

static const struct speedscope_unit *read_unit(struct json *json)
{
    const struct json_value *value = json_read(json);
    for (size_t i = 0; i < ARRAY_LEN(units); i++)
        if (span_equal(json_text(value), span_of(units[i].name)))
            return &units[i];
    if (value)
        json_fail(json, value, "expected a unit of time, 'bytes' or 'none', found '%.*s'",
                  SPAN_ARG(json_text(value)));
    return NULL;
}

static void read_list(struct reader *reader, json_visitor *visit)
{
    struct speedscope_profile *profile = current_profile(reader);
    bool was_evented = profile->is_evented;
    size_t values_before = profile->value_count;
    profile->is_evented = visit == read_event;
    json_each_of(&reader->json, JSON_ARRAY, visit, reader);
    if (profile->value_count == values_before)
        profile->is_evented = was_evented;
    else if (values_before && reader->json.state == JSON_READING)
        json_fail(&reader->json, NULL,
                  "expected only one list of 'weights' or 'events' in a profile");
}

static void read_profile(struct reader *reader)
{
    struct json *json = &reader->json;
    array_push(&reader->document.profiles,
               (struct speedscope_profile){.position = json_position(json, NULL)});
    struct speedscope_profile *profile = current_profile(reader);
    reader->last_stacks.count = 0;
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        if (json->key == SAMPLES)
            json_each_of(json, JSON_ARRAY, read_sample, reader);
        else if (json->key == WEIGHTS || json->key == EVENTS)
            read_list(reader, json->key == EVENTS ? read_event : read_value);
        else if (json->key == UNIT)
            profile->unit = read_unit(json);
        else if (json->key == START_VALUE || json->key == END_VALUE)
            buffer_add(json->key == END_VALUE ? &profile->end_value : &profile->start_value,
                       json_text(json_read(json)));
        else if (json->key == NAME)
            profile->name = symbols_intern_string(builder_symbols(json->load->builder),
                                                  json_text(json_read(json)));
        else
            json_skip(json);
    }
}

static void read_shared(struct reader *reader)
{
    struct json *json = &reader->json;
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        if (json->key == FRAMES)
            json_each_of(json, JSON_ARRAY, read_frame, reader);
        else
            json_skip(json);
    }
}

/* These write samples as events. A run of samples in one function is then no call. */
static bool is_sampler(struct span exporter)
{
    static const char *const samplers[] = {"pyinstrument", "Microsoft.Diagnostics", "dotnet-trace",
                                           "speedscope@"};
    for (size_t i = 0; i < ARRAY_LEN(samplers); i++)
        if (span_starts_with(exporter, span_of(samplers[i])))
            return true;
    return false;
}

static void read_document(struct reader *reader)
{
    struct json *json = &reader->json;
    bool has_profiles = false;
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        if (json->key == SHARED) {
            read_shared(reader);
        } else if (json->key == PROFILES) {
            has_profiles = json_enter(json, JSON_ARRAY);
            while (json_next(json))
                read_profile(reader);
        } else if (json->key == EXPORTER) {
            reader->document.is_sampled = is_sampler(json_text(json_read(json)));
        } else {
            json_skip(json);
        }
    }
    if (!has_profiles && json->state == JSON_READING)
        json_fail(json, NULL, "expected a speedscope file, with 'profiles'");
    reader->document.is_cut = json->state == JSON_CUT;
}

static void free_profile(struct speedscope_profile *profile)
{
    key_table_free(&profile->stacks);
    array_free(&profile->samples);
    event_log_free(&profile->event_log);
    buffer_free(&profile->values);
    buffer_free(&profile->start_value);
    buffer_free(&profile->end_value);
}

static bool load_speedscope(struct load *load)
{
    struct reader reader = {0};
    json_open(&reader.json, load, JSON_KEYS(keys));
    read_document(&reader);
    bool loaded = json_close(&reader.json) && speedscope_build(&reader.document, load);
    for (size_t i = 0; i < reader.document.profiles.count; i++)
        free_profile(&reader.document.profiles.items[i]);
    array_free(&reader.document.profiles);
    array_free(&reader.document.frames);
    array_free(&reader.last_stacks);
    return loaded;
}

const struct loader loader_speedscope = {
    .name = "speedscope",
    .summary = "speedscope JSON, sampled and evented, from py-spy and others",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_speedscope,
};
