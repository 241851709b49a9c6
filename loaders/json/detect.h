/* Recognising a JSON format by its keys, in whatever order they come. It needs no simdjson.
 *
 * A path leads from the root through names with dots between. "#" stands for any item of an array
 * and "?" for any member of an object: "nodes.#.callFrame", "#.ph", "?.wt". */
#pragma once

#include "loaders/loader.h"

/* Whether the head holds a value at the path. */
bool json_head_has(const struct head *head, const char *path);

/* Whether it holds one that `accept` takes, which sees the text from the value's first byte on. */
bool json_head_has_such(const struct head *head, const char *path,
                        bool (*accept)(struct span text));

/* For a loader's search: the same of the whole input, which is rewound afterwards. */
bool json_search(struct input *input, const char *path);
bool json_search_such(struct input *input, const char *path, bool (*accept)(struct span text));

/* Whether the input is one JSON array or object, whole or cut short, and nothing else. */
bool json_head_is_json(const struct head *head);

/* The bracket that starts the JSON, on the first line or below a title; NULL if there is none. */
const char *json_find_root(struct span text);

/* Whether an array or object starts at the first byte. */
bool json_starts(struct span text);
