/* A JSON file that goes with a profile, such as a source map, parsed all at once. */
#pragma once

#include "loaders/json/batch.h"

/* Parses the object in `text`, below any title, and returns it. It lives as long as `storage`,
 * which the caller frees either way. On failure returns NULL and fills `error`. */
const struct json_value *json_parse_document(struct json_batch *storage, struct span text,
                                             struct json_keys keys, struct error *error);
