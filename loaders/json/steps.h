/* What the files of the JSON reader share. Loaders need none of it. */
#pragma once

#include "loaders/json/json.h"
#include "loaders/json/scan.h"

/* Stands before the root, after any title. */
void json_start(struct json *json, struct input *input);
void json_free(struct json *json);

/* Passes over white space. Returns what is in hand then, which is empty at the end. */
struct span json_rest(struct json *json);

/* As json_next(), but stops before the name of a member. */
bool json_begin_item(struct json *json);

/* Scans the input, without consuming it, until the goal, the end, or `limit` bytes. */
enum scan_result json_scan_input(struct json *json, struct json_scan *scan, enum scan_goal goal,
                                 size_t limit);

/* Stops the reading for the reason why a scan of a record did not find its end. Returns false. */
bool json_stop_in_record(struct json *json, const struct json_scan *scan);

/* Stops the reading with the error of a batch that could not be parsed. Returns false. */
bool json_stop_in_batch(struct json *json, const struct json_batch *batch);

static inline char json_closer(const struct json *json)
{
    return json->closers.data[json->closers.size - 1];
}
