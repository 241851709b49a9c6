/* The start and the end of a reading, and its errors. */
#include "loaders/json/detect.h"
#include "loaders/json/steps.h"

void json_start(struct json *json, struct input *input)
{
    *json = (struct json){.input = input, .name = SPAN("")};
    struct span head = span_first(input_peek(input, HEAD_BYTES), HEAD_BYTES);
    const char *root = json_find_root(head);
    if (root)
        input_consume(input, (size_t)(root - head.data));
}

void json_free(struct json *json)
{
    buffer_free(&json->closers);
    buffer_free(&json->name_text);
    json_batch_free(&json->single);
}

void json_open(struct json *json, struct load *load, struct json_keys keys)
{
    json_start(json, load->input);
    json->load = load;
    json->keys = keys;
#ifndef WITH_JSON
    json_batch_parse(&json->single);
    json_stop_in_batch(json, &json->single);
#endif
}

/* Words after the root, such as a program's last message, are no data. */
static void check_what_follows(struct json *json)
{
    json_rest(json);
    struct span rest = span_first(input_peek(json->input, HEAD_BYTES), HEAD_BYTES);
    if (rest.size && (span_find(SPAN(",:]}\""), rest.data[0]) || json_find_root(rest)))
        load_incomplete(json->load, json_position(json, NULL),
                        "more JSON follows the profile, and was not read");
}

bool json_close(struct json *json)
{
    if (json->state == JSON_FAILED)
        json->load->error = json->stop;
    else if (json->state == JSON_CUT)
        load_incomplete(json->load, json->stop.position, "%s", json->stop.message);
    else if (!json->closers.size)
        check_what_follows(json);
    json_free(json);
    return json->state != JSON_FAILED;
}

struct position json_position(const struct json *json, const struct json_value *value)
{
    return value ? json_batch_position(json->current, value->offset)
                 : at_byte(input_offset(json->input));
}

bool json_fail(struct json *json, const struct json_value *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vat(&json->stop, json_position(json, value), format, arguments);
    va_end(arguments);
    json->state = JSON_FAILED;
    return false;
}

bool json_expect_number(struct json *json, const struct json_value *value, const char *what,
                        int shift, int64_t *number)
{
    static const char *const kinds[] = {
        [JSON_NOTHING] = "null", [JSON_ARRAY] = "[...]", [JSON_OBJECT] = "{...}"};
    if (json_number(value, shift, number))
        return true;
    if (!value) /* json_read() has said why */
        return false;
    struct span found = kinds[value->type] ? span_of(kinds[value->type]) : json_text(value);
    return json_fail(json, value,
                     "expected a number within the limit of 2^63 for '%s', found '%.*s'", what,
                     SPAN_ARG(found));
}

bool json_expect_member(struct json *json, const struct json_value *object, unsigned key, int shift,
                        int64_t *number)
{
    const struct json_value *member = json_get(object, key);
    const char *name = json->keys.items[key].name;
    return member ? json_expect_number(json, member, name, shift, number)
                  : json_fail(json, object, "expected an object with '%s'", name);
}
