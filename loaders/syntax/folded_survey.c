#include "loaders/syntax/folded_survey.h"

#include <ctype.h>

#include "loaders/syntax/folded_line.h"
#include "model/base/number.h"

enum line_kind { LINE_OTHER, LINE_ONE_FRAME, LINE_STACK };

static bool take_data_line(struct head *head, struct span *line)
{
    while (head_take_line(head, line)) {
        *line = span_trim_end(*line);
        if (folded_holds_data(*line))
            return true;
    }
    return false;
}

static bool has_clock_time(struct span text)
{
    for (const char *colon; (colon = span_find(text, ':'));) {
        bool follows_digit = colon > text.data && is_digit(colon[-1]);
        text = span_between(colon + 1, span_end(text));
        struct span rest = text;
        if (follows_digit && span_take_digits(&rest).size == 2 &&
            span_take_prefix(&rest, SPAN(":")) && span_take_digits(&rest).size == 2)
            return true;
    }
    return false;
}

static bool has_site(struct span frame)
{
    struct function_spec function;
    struct site_spec site;
    folded_parse_frame(frame, &function, &site);
    return site.spelling.size > 0;
}

/* Prose has a space after a semicolon, a log a time before it, and colours have one inside. */
static bool has_separator(struct span stack)
{
    struct span rest = stack, first = folded_take_frame(&rest);
    if (span_ends_with(stack, SPAN(";")))
        return true;
    return rest.size && !is_blank(rest.data[0]) && !has_clock_time(first) &&
           !(is_digit(rest.data[0]) && span_find(first, '\033'));
}

static bool is_signature(struct span frame)
{
    span_take_suffix(&frame, SPAN(" const"));
    const char *open = span_take_suffix(&frame, SPAN(")")) ? span_find_unclosed(frame) : NULL;
    return open && open > frame.data && !is_blank(open[-1]);
}

/* Takes a line's weights off, leaving its stack. */
static enum line_kind classify(struct span *line)
{
    if (folded_take_weight(line).form == WEIGHT_NONE)
        return LINE_OTHER;
    *line = span_trim(*line);
    if (span_find(*line, ';'))
        return has_separator(*line) ? LINE_STACK : LINE_OTHER;
    struct span frame = *line;
    bool is_word = !span_find(frame, ' ') && !span_find(frame, '\t');
    bool is_name = !parse_decimal(frame, 0, &(int64_t){0}) && !span_ends_with(frame, SPAN(":")) &&
                   !span_ends_with(frame, SPAN(",")) && !has_clock_time(frame);
    return ((is_word || is_signature(frame)) && is_name) || has_site(frame) ? LINE_ONE_FRAME
                                                                            : LINE_OTHER;
}

enum bid folded_bid(const struct head *whole)
{
    struct head head = *whole;
    size_t lines = 0, stacks = 0, fitting = 0, lines_above = 0, fitting_above = 0;
    for (struct span line; take_data_line(&head, &line); lines++) {
        if (!stacks && span_find(line, '\0'))
            return BID_NO;
        enum line_kind kind = classify(&line);
        stacks += kind == LINE_STACK;
        fitting += kind != LINE_OTHER;
        lines_above += !stacks;
        fitting_above += !stacks && kind != LINE_OTHER;
    }
    /* A single stack can be longer than the head. */
    if (!lines && !head.is_whole && head.bytes.size > HEAD_BYTES / 2)
        return span_find(head.bytes, '\0') ? BID_NO : BID_PLAUSIBLE;
    if (stacks * 2 > lines)
        return BID_LIKELY;
    if (!stacks)
        return lines && fitting == lines ? BID_PLAUSIBLE : BID_NO;
    bool fits_below = (fitting - fitting_above) * 2 >= lines - lines_above;
    return fits_below && (stacks > 1 || fitting * 4 >= lines) ? BID_PLAUSIBLE : BID_NO;
}

/* A diff has a line for each stack, so a repeated one shows that the number is part of a name. */
bool folded_has_two_weights(struct head head)
{
    struct string_table stacks = {0};
    size_t lines = 0, inner_frames = 0, numbered_frames = 0;
    bool fits = true;
    for (struct span line; fits && take_data_line(&head, &line);) {
        if (folded_take_weight(&line).form == WEIGHT_NONE)
            continue;
        fits = folded_take_weight(&line).form != WEIGHT_NONE &&
               string_table_intern(&stacks, span_trim(line)) == lines++;
        for (struct span frame = folded_take_frame(&line); line.size;
             frame = folded_take_frame(&line)) {
            inner_frames++;
            numbered_frames += folded_take_weight(&frame).form != WEIGHT_NONE;
        }
    }
    string_table_free(&stacks);
    return fits && lines >= 2 && numbered_frames * 2 <= inner_frames;
}

/* "Profile of run" and "Build" are. "idle", "(garbage collector)" and "f(int, int)" are not. */
static bool reads_as_title(struct span text)
{
    if (!text.size || has_site(text) || span_find(SPAN(")]>"), text.data[text.size - 1]))
        return false;
    size_t letters = 1;
    while (letters < text.size && islower((unsigned char)text.data[letters]))
        letters++;
    return span_find(text, ' ') || span_ends_with(text, SPAN(":")) || has_clock_time(text) ||
           (isupper((unsigned char)text.data[0]) && letters == text.size && letters > 2);
}

struct line_above {
    size_t number; /* from 0 */
    uint32_t text;
};

struct text_above {
    size_t count;
    bool starts_a_stack;
};

/* The lines with a weight that come before the first with a semicolon. */
struct preamble {
    struct string_table texts;
    ARRAY(struct text_above) uses; /* by text */
    ARRAY(struct line_above) lines;
};

static struct text_above *use_of(struct preamble *preamble, struct span text)
{
    uint32_t id = string_table_intern(&preamble->texts, text);
    array_extend(&preamble->uses, id + 1, (struct text_above){0});
    return &preamble->uses.items[id];
}

/* Returns whether stacks follow, none of which could be a title itself. */
static bool read_preamble(struct head head, struct preamble *preamble)
{
    bool has_stacks = false;
    struct span line;
    for (size_t number = 0; head_take_line(&head, &line); number++) {
        line = span_trim_end(line);
        if (!folded_holds_data(line) || folded_take_weight(&line).form == WEIGHT_NONE)
            continue;
        line = span_trim(line);
        if (!span_find(line, ';') && has_stacks && reads_as_title(line) &&
            !use_of(preamble, line)->starts_a_stack)
            return false;
        has_stacks |= span_find(line, ';') && has_separator(line);
        if (has_stacks && !preamble->lines.count)
            return false;
        struct text_above *use = use_of(preamble, has_stacks ? folded_take_frame(&line) : line);
        use->starts_a_stack |= has_stacks;
        use->count++;
        if (!has_stacks)
            array_push(&preamble->lines,
                       (struct line_above){number, (uint32_t)(use - preamble->uses.items)});
    }
    return has_stacks;
}

struct titles folded_find_titles(struct head head)
{
    enum { REPEATS_OF_A_LOG = 3 };
    struct titles titles = {0};
    struct preamble preamble = {0};
    bool has_stacks = read_preamble(head, &preamble);
    for (size_t i = 0; has_stacks && i < preamble.lines.count; i++) {
        struct line_above line = preamble.lines.items[i];
        struct text_above use = preamble.uses.items[line.text];
        if (use.starts_a_stack || !(use.count >= REPEATS_OF_A_LOG ||
                                    reads_as_title(preamble.texts.strings.items[line.text])))
            continue;
        array_extend(&titles.lines, line.number, false);
        array_push(&titles.lines, true);
        titles.count++;
    }
    string_table_free(&preamble.texts);
    array_free(&preamble.uses);
    array_free(&preamble.lines);
    return titles;
}
