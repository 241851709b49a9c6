/* V8's .cpuprofile, as Node and Chrome DevTools write it. */
#include "loaders/formats/v8/profile.h"
#include "loaders/json/detect.h"

#define CURRENT_FORM "nodes.#.callFrame"
#define OLD_FORM "head.functionName"

enum { HEAD = V8_KEY_COUNT, TIMESTAMPS, START_TIME, END_TIME };

static const struct json_key keys[] = {
    V8_KEYS,
    [HEAD] = JSON_KEY("head"),
    [TIMESTAMPS] = JSON_KEY("timestamps"),
    [START_TIME] = JSON_KEY("startTime"),
    [END_TIME] = JSON_KEY("endTime"),
};

struct reader {
    struct json json;
    struct v8_profile profile;
    bool is_old_form;
    struct buffer start, end; /* as written: their unit depends on the form */
};

static enum bid bid(const struct head *head)
{
    return json_head_has(head, CURRENT_FORM) || json_head_has(head, OLD_FORM) ? BID_STRONG : BID_NO;
}

static bool search(struct input *input)
{
    return json_search(input, CURRENT_FORM) || json_search(input, OLD_FORM);
}

static void read_member(struct reader *reader)
{
    struct json *json = &reader->json;
    struct v8_profile *profile = &reader->profile;
    if (json->key == V8_NODES) {
        json_each_of(json, JSON_ARRAY, v8_read_node, profile);
    } else if (json->key == HEAD) {
        reader->is_old_form = true;
        v8_read_nested_nodes(json, profile);
    } else if (json->key == V8_SAMPLES) {
        json_each_of(json, JSON_ARRAY, v8_read_sample, profile);
    } else if ((json->key == V8_TIME_DELTAS || json->key == TIMESTAMPS) && !profile->times.count) {
        profile->has_timestamps = json->key == TIMESTAMPS;
        json_each_of(json, JSON_ARRAY, v8_read_time, profile);
    } else if (json->key == START_TIME) {
        buffer_add(&reader->start, json_text(json_read(json)));
    } else if (json->key == END_TIME) {
        buffer_add(&reader->end, json_text(json_read(json)));
    } else {
        json_skip(json);
    }
}

/* What is left of a cut file did not take the whole run. */
static int64_t duration_of(const struct reader *reader)
{
    int shift = reader->is_old_form ? SECOND_DIGITS : MICROSECOND_DIGITS;
    int64_t start, end, duration;
    bool is_known = reader->json.state == JSON_READING &&
                    parse_decimal(buffer_span(&reader->start), shift, &start) &&
                    parse_decimal(buffer_span(&reader->end), shift, &end) &&
                    !__builtin_sub_overflow(end, start, &duration);
    return is_known ? duration : 0;
}

static bool build(struct reader *reader, struct load *load)
{
    if (!reader->profile.tree.nodes.count && reader->json.state == JSON_READING)
        return error_set(&load->error, "expected a V8 profile, with 'nodes' or a 'head'");
    if (reader->is_old_form)
        load_set_version(load, "old form, with nested nodes");
    reader->profile.duration = duration_of(reader);
    return v8_build(&reader->profile, load, "time", &(int64_t){INT64_MIN});
}

static bool load_cpuprofile(struct load *load)
{
    struct reader reader = {.profile.maps = source_maps_open(load)};
    json_open(&reader.json, load, JSON_KEYS(keys));
    json_enter(&reader.json, JSON_OBJECT);
    while (json_next(&reader.json))
        read_member(&reader);
    bool loaded = json_close(&reader.json) && build(&reader, load);
    source_maps_close(reader.profile.maps);
    v8_free(&reader.profile);
    buffer_free(&reader.start);
    buffer_free(&reader.end);
    return loaded;
}

const struct loader loader_cpuprofile = {
    .name = "cpuprofile",
    .summary = "V8 CPU profiles, from 'node --cpu-prof' and Chrome DevTools",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_cpuprofile,
};
