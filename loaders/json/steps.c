/* Stepping through the outer levels of JSON. */
#include "loaders/json/steps.h"

#include "model/base/limits.h"
#include "model/base/text.h"

static bool stop_cut(struct json *json)
{
    json->state = JSON_CUT;
    return error_at(&json->stop, json_position(json, NULL), "the JSON is cut short here");
}

static bool fail_too_deep(struct json *json)
{
    return json_fail(json, NULL, "the JSON is nested past the limit of %d levels",
                     LIMIT_JSON_DEPTH);
}

static bool fail_expecting(struct json *json, const char *expected)
{
    struct span rest = json_rest(json);
    if (!rest.size)
        return stop_cut(json);
    struct span found = span_first(input_peek(json->input, 20), 20);
    found = span_trim(span_take_until(&found, '\n'));
    return json_fail(json, NULL, "expected %s, found '%.*s'", expected, SPAN_ARG(found));
}

bool json_stop_in_record(struct json *json, const struct json_scan *scan)
{
    if (scan->depth > LIMIT_JSON_DEPTH)
        return fail_too_deep(json);
    if (scan->at <= LIMIT_RECORD_BYTES)
        return stop_cut(json);
    return json_fail(json, NULL, "this record is past the limit of %d MiB", LIMIT_RECORD_MIB);
}

bool json_stop_in_batch(struct json *json, const struct json_batch *batch)
{
    json->state = JSON_FAILED;
    json->stop = batch->error;
    return false;
}

struct span json_rest(struct json *json)
{
    struct input *input = json->input;
    while (!(input->held = json_trim_start(input->held)).size && input_peek(input, 1).size) {
    }
    return input->held;
}

static bool take(struct json *json, char byte)
{
    struct span rest = json_rest(json);
    bool is_there = rest.size && rest.data[0] == byte;
    input_consume(json->input, is_there);
    return is_there;
}

enum json_type json_peek(struct json *json)
{
    struct span rest = json_rest(json);
    switch (rest.size && json->state == JSON_READING ? rest.data[0] : 'n') {
    case '{':
        return JSON_OBJECT;
    case '[':
        return JSON_ARRAY;
    case '"':
        return JSON_STRING;
    case 't':
    case 'f':
        return JSON_BOOLEAN;
    case 'n':
        return JSON_NOTHING;
    default:
        return JSON_NUMBER;
    }
}

bool json_enter(struct json *json, enum json_type type)
{
    if (json->state != JSON_READING)
        return false;
    if (json->closers.size == LIMIT_JSON_DEPTH)
        return fail_too_deep(json);
    if (!take(json, type == JSON_ARRAY ? '[' : '{'))
        return fail_expecting(json, type == JSON_ARRAY ? "an array" : "an object");
    buffer_add_char(&json->closers, type == JSON_ARRAY ? ']' : '}');
    json->is_at_first_item = true;
    return true;
}

/* Home-made writers often leave a comma after the last item. */
bool json_begin_item(struct json *json)
{
    if (json->state != JSON_READING)
        return false;
    bool may_follow = json->is_at_first_item || take(json, ',');
    json->is_at_first_item = false;
    bool has_ended = !json_rest(json).size;
    if (take(json, json_closer(json)) ||
        (has_ended && json->may_stay_open && json->closers.size == 1)) {
        json->closers.size--;
        return false;
    }
    return (may_follow && !has_ended) ||
           fail_expecting(json, json_closer(json) == ']' ? "',' or ']'" : "',' or '}'");
}

enum scan_result json_scan_input(struct json *json, struct json_scan *scan, enum scan_goal goal,
                                 size_t limit)
{
    for (;;) {
        struct span text = span_first(input_peek(json->input, scan->at + 1), limit);
        if (scan->at >= text.size)
            return SCAN_RAN_OUT;
        enum scan_result result = json_scan(scan, text, goal);
        if (result != SCAN_RAN_OUT)
            return result;
    }
}

/* These give the size of the next value, which is then in hand, or stop the reading and give 0. */
static size_t measure_word(struct json *json)
{
    struct json_scan scan = {0};
    for (struct span text; scan.at <= LIMIT_RECORD_BYTES &&
                           (text = input_peek(json->input, scan.at + 1)).size > scan.at;
         scan.at++)
        if (span_find(SPAN(",:[]{}\" \t\r\n"), text.data[scan.at]))
            return scan.at ? scan.at : fail_expecting(json, "a value");
    return json_stop_in_record(json, &scan);
}

static size_t measure_value(struct json *json)
{
    if (json_peek(json) < JSON_STRING)
        return json->state == JSON_READING ? measure_word(json) : 0;
    struct json_scan scan = {0};
    if (json_scan_input(json, &scan, SCAN_TO_LAST_BYTE, LIMIT_RECORD_BYTES + 1) != SCAN_FOUND)
        return json_stop_in_record(json, &scan);
    return scan.at + 1;
}

static const struct json_value *parse_value(struct json *json, size_t size)
{
    struct json_batch *batch = &json->single;
    json_batch_fill(batch, span_first(json->input->held, size), input_offset(json->input), ']',
                    json->keys);
    json_batch_parse(batch);
    json->current = batch;
    if (!batch->root)
        json_stop_in_batch(json, batch);
    return json_after(batch->root, NULL);
}

const struct json_value *json_read(struct json *json)
{
    size_t size = measure_value(json);
    const struct json_value *value = size ? parse_value(json, size) : NULL;
    input_consume(json->input, size);
    return value;
}

void json_skip(struct json *json)
{
    struct input *input = json->input;
    if (json_peek(json) < JSON_STRING) {
        input_consume(input, measure_value(json));
        return;
    }
    struct json_scan scan = {0};
    enum scan_result result;
    while ((result = json_scan(&scan, input->held, SCAN_TO_LAST_BYTE)) == SCAN_RAN_OUT) {
        scan.at -= input->held.size;
        input_consume(input, SIZE_MAX);
        if (!input_peek(input, 1).size)
            break;
    }
    if (result == SCAN_FOUND)
        input_consume(input, scan.at + 1);
    else
        json_stop_in_record(json, &scan);
}

static bool read_name(struct json *json)
{
    if (json_peek(json) != JSON_STRING)
        return fail_expecting(json, "a name in quotes");
    size_t size = measure_value(json);
    if (!size)
        return false;
    struct span name = {json->input->held.data + 1, size - 2};
    if (json->load && (span_find(name, '\\') || text_plain_prefix(name) < name.size))
        name = json_text(parse_value(json, size));
    json->name_text.size = 0;
    buffer_add(&json->name_text, name);
    json->name = buffer_span(&json->name_text);
    input_consume(json->input, size);
    return json->state == JSON_READING && (take(json, ':') || fail_expecting(json, "':'"));
}

bool json_next(struct json *json)
{
    json->key = JSON_OTHER_KEY;
    if (!json_begin_item(json))
        return false;
    if (json_closer(json) == ']')
        return true;
    if (!read_name(json))
        return false;
    const struct json_key *keys = json->keys.items;
    for (unsigned key = 0; key < json->keys.count; key++)
        if (span_equal(json->name, (struct span){keys[key].name, keys[key].size}))
            json->key = key;
    return true;
}
