#include "loaders/folded/survey.h"

#include "loaders/folded/line.h"

enum { LINES_TO_BID_ON = 200 };

static bool take_data_line(struct head *head, struct span *line)
{
    while (head_take_line(head, line)) {
        *line = span_trim_end(*line);
        if (folded_holds_data(*line))
            return true;
    }
    return false;
}

enum bid folded_bid(const struct head *whole)
{
    struct head head = *whole;
    size_t lines = 0, weighted = 0, stacks = 0;
    for (struct span line; lines < LINES_TO_BID_ON && take_data_line(&head, &line); lines++) {
        if (span_find(line, '\0'))
            return BID_NO;
        bool has_weight = folded_take_weight(&line).form != WEIGHT_NONE;
        weighted += has_weight;
        stacks += has_weight && span_find(line, ';');
    }
    /* A single stack can be longer than the head. */
    if (!lines && !head.is_whole && head.bytes.size > HEAD_BYTES / 2)
        return span_find(head.bytes, '\0') ? BID_NO : BID_PLAUSIBLE;
    if (stacks * 2 > lines)
        return BID_LIKELY;
    return weighted * 2 > lines || (stacks && weighted * 4 >= lines) ? BID_PLAUSIBLE : BID_NO;
}

bool folded_has_two_weights(struct head head)
{
    size_t lines = 0, inner_frames = 0, numbered_frames = 0;
    for (struct span line; take_data_line(&head, &line);) {
        if (folded_take_weight(&line).form == WEIGHT_NONE)
            continue;
        if (folded_take_weight(&line).form == WEIGHT_NONE)
            return false;
        lines++;
        for (struct span frame = folded_take_frame(&line); line.size;
             frame = folded_take_frame(&line)) {
            inner_frames++;
            numbered_frames += folded_take_weight(&frame).form != WEIGHT_NONE;
        }
    }
    return lines >= 2 && numbered_frames * 2 <= inner_frames;
}
