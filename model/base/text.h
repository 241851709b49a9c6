/* Bytes from a profile as text that is safe to show. Text is UTF-8, whatever the user's locale. */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

#define UTF8_MARK SPAN("\xef\xbb\xbf")

struct character {
    uint32_t code; /* the byte itself if it is not valid */
    uint8_t size;  /* in bytes, at least 1 */
    int8_t width;  /* in cells; negative for what must not reach a terminal */
    bool valid;
};

/* The first character of text that is not empty. */
struct character text_decode(struct span text);

/* Appends the character with this code. */
void text_add_character(struct buffer *out, uint32_t code);

/* How many bytes at the start are printable ASCII. */
size_t text_plain_prefix(struct span text);

/* Appends the text with controls and invalid bytes spelled out, as \x1b or \u202e. */
void text_add_safe(struct buffer *out, struct span text);

/* The same as a string, for the caller to free. */
char *text_safe_copy(struct span text);

/* The cells that safe text takes. */
size_t text_width(struct span text);

/* The longest start, or end, of safe text that fits in `width` cells. */
struct span text_head(struct span text, size_t width);
struct span text_tail(struct span text, size_t width);

/* Removes and returns as much safe text as fits on a line, broken at a space if one is near. */
struct span text_take_line(struct span *text, size_t width);
