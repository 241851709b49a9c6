#include "loaders/json/detect.h"

#include "loaders/json/steps.h"

enum { MOST_TITLE_LINES = 20, MOST_PATH_STEPS = 8 };

/* A bracket alone is not enough: "[unknown];main 5" and "{closure} 3" are collapsed stacks. */
bool json_starts(struct span text)
{
    bool is_in_array = false;
    while (span_take_prefix(&text, SPAN("["))) {
        text = json_trim_start(text);
        is_in_array = true;
    }
    if (!span_take_prefix(&text, SPAN("{")))
        return is_in_array && (!text.size || span_equal(json_trim_end(text), SPAN("]")));
    text = json_trim_start(text);
    return !text.size || text.data[0] == '"' || text.data[0] == '}';
}

const char *json_find_root(struct span text)
{
    for (int line = 0; line <= MOST_TITLE_LINES; line++) {
        text = json_trim_start(text);
        if (json_starts(text))
            return text.data;
        span_take_until(&text, '\n');
    }
    return NULL;
}

static bool enter_for(struct json *json, struct span step)
{
    enum json_type type = span_equal(step, SPAN("#")) ? JSON_ARRAY : JSON_OBJECT;
    return json_peek(json) == type && json_enter(json, type);
}

static bool is_at_step(const struct json *json, struct span step)
{
    return json_closer(json) == ']' || span_equal(step, SPAN("?")) || span_equal(step, json->name);
}

static bool follow(struct json *json, struct span path, bool (*accept)(struct span text))
{
    struct span steps[MOST_PATH_STEPS] = {0};
    size_t count = 0;
    while (path.size && count < MOST_PATH_STEPS)
        steps[count++] = span_take_until(&path, '.');
    enter_for(json, steps[0]);
    while (json->state == JSON_READING && json->closers.size) {
        size_t depth = json->closers.size;
        if (!json_next(json))
            continue;
        bool is_on_path = is_at_step(json, steps[depth - 1]);
        if (is_on_path && depth == count && (!accept || accept(json_rest(json))))
            return true;
        if (!is_on_path || depth == count || !enter_for(json, steps[depth]))
            json_skip(json);
    }
    return false;
}

static bool input_has(struct input *input, const char *path, bool (*accept)(struct span text))
{
    struct json json;
    json_start(&json, input);
    bool found = follow(&json, span_of(path), accept);
    json_free(&json);
    return found;
}

static struct input input_over(const struct head *head)
{
    return (struct input){.held = head->bytes, .offset_of_end = head->bytes.size, .ended = true};
}

bool json_head_has_such(const struct head *head, const char *path, bool (*accept)(struct span text))
{
    struct input input = input_over(head);
    return input_has(&input, path, accept);
}

bool json_head_has(const struct head *head, const char *path)
{
    return json_head_has_such(head, path, NULL);
}

bool json_search_such(struct input *input, const char *path, bool (*accept)(struct span text))
{
    bool found = input_has(input, path, accept);
    input_rewind(input, false);
    return found;
}

bool json_search(struct input *input, const char *path)
{
    return json_search_such(input, path, NULL);
}

bool json_head_is_json(const struct head *head)
{
    if (!json_starts(json_trim_start(head->bytes)))
        return false;
    struct input input = input_over(head);
    struct json json;
    json_start(&json, &input);
    json_skip(&json);
    bool is_json = json.state != JSON_READING || !json_rest(&json).size;
    json_free(&json);
    return is_json;
}
