/* The two uses of base64 in source maps: numbers of variable length, and whole maps in URLs. */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

/* Removes a number from the start of the text. False if there is none that fits in 32 bits. */
bool base64_take_number(struct span *text, int64_t *number);

/* Appends the bytes that the text stands for. False if it is not base64. */
bool base64_decode(struct span text, struct buffer *out);
