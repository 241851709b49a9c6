#include "loaders/formats/xhprof/json.h"

#include "loaders/json/detect.h"
#include "loaders/json/json.h"

enum wrapping { BARE, WRAPPED, WRAPPED_IN_ARRAY, WRAPPING_COUNT };

/* Where the two counters that every run has are found. */
static const char *const counter_paths[WRAPPING_COUNT][2] = {
    [BARE] = {"?.ct", "?.wt"},
    [WRAPPED] = {"profile.?.ct", "profile.?.wt"},
    [WRAPPED_IN_ARRAY] = {"#.profile.?.ct", "#.profile.?.wt"},
};

static bool starts_with_digit(struct span text)
{
    return text.size && is_digit(text.data[0]);
}

/* WRAPPING_COUNT if the head shows no counter anywhere. */
static enum wrapping find_wrapping(const struct head *head)
{
    for (enum wrapping wrapping = 0; wrapping < WRAPPING_COUNT; wrapping++)
        for (size_t i = 0; i < ARRAY_LEN(counter_paths[wrapping]); i++)
            if (json_head_has_such(head, counter_paths[wrapping][i], starts_with_digit))
                return wrapping;
    return WRAPPING_COUNT;
}

enum bid xhprof_json_bid(const struct head *head)
{
    if (!json_find_root(head->bytes) ||
        (!span_search(head->bytes, SPAN("\"ct\"")) && !span_search(head->bytes, SPAN("\"wt\""))))
        return BID_NO;
    return find_wrapping(head) != WRAPPING_COUNT ? BID_STRONG : BID_NO;
}

static bool read_entry(struct json *json, const struct json_value *entry, void *context)
{
    struct xhprof_run *run = context;
    if (!json_is(entry, JSON_OBJECT))
        return json_fail(json, entry,
                         "expected the counters of '%.*s', as in {\"ct\": 1, \"wt\": 5}",
                         SPAN_ARG(json->name));
    xhprof_start_entry(run, json->name);
    JSON_FOR_EACH (counter, entry) {
        int64_t value;
        if (counter->key >= XHPROF_COUNTER_COUNT || json_is(counter, JSON_NOTHING))
            continue;
        if (!json_expect_number(json, counter, xhprof_counters[counter->key].key, 0, &value))
            return false;
        if (!xhprof_add(run, counter->key, value))
            return json_fail(json, counter, "%s", builder_failure(run->graph.builder)->message);
    }
    return true;
}

static void read_wrapped(struct json *json, struct xhprof_run *run)
{
    json_enter(json, JSON_OBJECT);
    while (json_next(json))
        if (span_equal(json->name, SPAN("profile")))
            json_each_of(json, JSON_OBJECT, read_entry, run);
        else
            json_skip(json);
}

bool xhprof_read_json(struct load *load, struct xhprof_run *run)
{
    struct json_key keys[XHPROF_COUNTER_COUNT];
    for (size_t i = 0; i < ARRAY_LEN(keys); i++)
        keys[i] = (struct json_key){xhprof_counters[i].key, strlen(xhprof_counters[i].key)};
    struct head head = load_head(load);
    enum wrapping wrapping = find_wrapping(&head);
    if (wrapping == WRAPPING_COUNT)
        return error_set(&load->error, "expected an XHProf run, whose entries have 'ct' or 'wt'");
    load_set_version(load, wrapping == BARE ? "JSON" : "JSON from XHGui");

    struct json json;
    json_open(&json, load, JSON_KEYS(keys));
    if (wrapping == BARE)
        json_each_of(&json, JSON_OBJECT, read_entry, run);
    else if (wrapping == WRAPPED)
        read_wrapped(&json, run);
    else if (json_enter(&json, JSON_ARRAY))
        while (json_next(&json))
            read_wrapped(&json, run);
    return json_close(&json);
}
