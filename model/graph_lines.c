#include "model/graph_lines.h"

/* A record starts with its metric, above these bits. */
enum { HAS_FRAME = 1, HAS_NUMBER = 2, HAS_CALLEE = 4, IS_OLD = 8, FLAG_BITS = 4 };
enum { LONGEST_RECORD = 5 * 10 };

static char *put(char *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at = (char)number;
    return at + 1;
}

static uint64_t take(struct span *rest)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t)*rest->data++;
        rest->size--;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

void graph_lines_add(struct graph_lines *lines, const struct graph_line *line)
{
    unsigned flags = (line->frame != lines->last.frame ? HAS_FRAME : 0U) |
                     (line->number != lines->last.number ? HAS_NUMBER : 0U) |
                     (line->callee != lines->last.callee ? HAS_CALLEE : 0U) |
                     (line->side == SIDE_OLD ? IS_OLD : 0U);
    char *start = buffer_room(&lines->bytes, LONGEST_RECORD);
    char *at = put(start, (uint64_t)line->metric << FLAG_BITS | flags);
    at = flags & HAS_FRAME ? put(at, line->frame) : at;
    at = flags & HAS_NUMBER ? put(at, line->number ^ lines->last.number) : at;
    at = flags & HAS_CALLEE ? put(at, line->callee) : at;
    lines->bytes.size += (size_t)(put(at, (uint64_t)line->value) - start);
    lines->last = *line;
}

bool graph_lines_next(struct graph_line_cursor *cursor)
{
    if (!cursor->rest.size)
        return false;
    struct graph_line *line = &cursor->line;
    uint64_t head = take(&cursor->rest);
    line->metric = (metric_id)(head >> FLAG_BITS);
    line->side = head & IS_OLD ? SIDE_OLD : SIDE_NEW;
    line->frame = head & HAS_FRAME ? (frame_id)take(&cursor->rest) : line->frame;
    line->number ^= head & HAS_NUMBER ? (uint32_t)take(&cursor->rest) : 0;
    line->callee = head & HAS_CALLEE ? (frame_id)take(&cursor->rest) : line->callee;
    line->value = (int64_t)take(&cursor->rest);
    return true;
}
