#include "loaders/json/document.h"

#include "loaders/json/detect.h"
#include "loaders/json/scan.h"

const struct json_value *json_parse_document(struct json_batch *storage, struct span text,
                                             struct json_keys keys, struct error *error)
{
    const char *root = json_find_root(text);
    if (!root || *root != '{') {
        error_set(error, "expected a JSON object");
        return NULL;
    }
    size_t start = (size_t)(root - text.data);
    struct json_scan scan = {.at = start};
    if (json_scan(&scan, text, SCAN_TO_LAST_BYTE) != SCAN_FOUND) {
        error_at(error, at_byte(MIN(scan.at, text.size)), "the JSON object is not closed");
        return NULL;
    }
    json_batch_fill(storage, span_between(root, text.data + scan.at + 1), start, ']', keys);
    json_batch_parse(storage);
    if (!storage->root)
        *error = storage->error;
    return json_after(storage->root, NULL);
}

void json_warn_unusable(struct load *load, const char *what, const char *path, struct error *error)
{
    struct buffer reason = {0};
    error_in_file(error, path);
    error_describe(error, &reason);
    load_warn(load, "ignored a %s: %s", what, buffer_text(&reason));
    buffer_free(&reason);
}
