/* Some whole items of a JSON array or object, copied out of the input to be parsed on any thread.
 */
#pragma once

#include "loaders/json/value.h"
#include "model/base/error.h"
#include "model/base/memory.h"

/* All zeros is an empty batch. It can be filled again and again. */
struct json_batch {
    struct buffer text;
    uint64_t input_offset; /* of the first item */
    struct json_keys keys;
    ARRAY(size_t) widened; /* where in the text an invalid byte became U+FFFD */
    struct json_parser *parser;

    const struct json_value *root; /* holds the items; NULL if they could not be parsed */
    struct error error;
};

/* `closer` is the bracket that ends the container of the items. */
void json_batch_fill(struct json_batch *batch, struct span items, uint64_t input_offset,
                     char closer, struct json_keys keys);

/* Invalid UTF-8 and lone surrogates become U+FFFD. */
void json_batch_parse(struct json_batch *batch);

struct position json_batch_position(const struct json_batch *batch, size_t offset);

void json_batch_free(struct json_batch *batch);
