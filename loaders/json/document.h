/* A JSON file that goes with a profile, such as a source map, parsed all at once. */
#pragma once

#include "loaders/json/batch.h"
#include "loaders/loader.h"

/* Parses the object in `text`, below any title, and returns it. It lives as long as `storage`,
 * which the caller frees either way. On failure returns NULL and fills `error`. */
const struct json_value *json_parse_document(struct json_batch *storage, struct span text,
                                             struct json_keys keys, struct error *error);

/* Warns that such a file is passed over. `what` says what it is, as "source map". */
void json_warn_unusable(struct load *load, const char *what, const char *path, struct error *error);
