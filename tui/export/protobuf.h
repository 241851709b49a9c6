/* Writing protocol buffers. */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

void protobuf_add_varint(struct buffer *out, uint64_t value);

/* A field that is 0 is left out, as readers expect. */
void protobuf_add_number(struct buffer *out, unsigned field, uint64_t value);

void protobuf_add_bytes(struct buffer *out, unsigned field, struct span bytes);

/* Adds a nested message or a packed list, and empties it for the next one. */
void protobuf_add_message(struct buffer *out, unsigned field, struct buffer *message);
