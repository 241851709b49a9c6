#include "loaders/formats/perf/line.h"
#include "model/base/memory.h"

enum { PERIOD_COLUMNS = 10, ADDRESS_COLUMNS = 16 };

static bool is_hex(struct span word)
{
    return parse_hex(word, &(uint64_t){0});
}

static bool has_time_with(struct span word, size_t least_decimals)
{
    return span_take_suffix(&word, SPAN(":")) && span_is_digits(span_take_until(&word, '.')) &&
           word.size >= least_decimals && span_is_digits(word);
}

static bool is_time(struct span word)
{
    return has_time_with(word, 6);
}

/* simpleperf drops decimals, but a COMM can look like that too. */
static bool is_short_time(struct span word)
{
    return has_time_with(word, 1);
}

static bool consists_of(struct span word, struct span allowed)
{
    for (size_t i = 0; i < word.size; i++)
        if (!span_find(allowed, word.data[i]))
            return false;
    return word.size > 0;
}

/* These are the columns of -F +tod and +misc. */
static bool is_time_of_day(struct span word)
{
    return word.size >= strlen("00:00:00") && word.data[2] == ':' &&
           consists_of(word, SPAN("0123456789:."));
}

static bool is_date(struct span word)
{
    return word.size == strlen("2000-01-01") && word.data[4] == '-' &&
           consists_of(word, SPAN("0123456789-"));
}

static bool is_mode(struct span word)
{
    return word.size <= 3 && consists_of(word, SPAN("KUHGgMESp"));
}

static bool is_cpu(struct span word)
{
    return span_take_prefix(&word, SPAN("[")) && span_take_suffix(&word, SPAN("]")) &&
           parse_i64(word, &(int64_t){0});
}

static bool is_id(struct span word)
{
    int64_t id;
    return parse_i64(span_take_until(&word, '/'), &id) && (!word.size || parse_i64(word, &id));
}

static bool is_event(struct span word)
{
    return word.size > 1 && span_ends_with(word, SPAN(":"));
}

/* Returns the word, which is empty unless it fits. */
static struct span take_last_word_if(struct span *text, bool (*fits)(struct span word))
{
    struct span rest = *text, word = span_take_last_word(&rest);
    if (!fits(word))
        return SPAN("");
    *text = rest;
    return word;
}

/* COMM can hold anything, so what precedes the time is taken from the right. */
static void parse_thread(struct span text, struct perf_header *header)
{
    if (take_last_word_if(&text, is_time_of_day).size)
        take_last_word_if(&text, is_date);
    struct span with_mode = text;
    take_last_word_if(&text, is_mode);
    header->cpu = take_last_word_if(&text, is_cpu);
    header->ids = take_last_word_if(&text, is_id);
    header->has_id = header->ids.size > 0;
    header->comm = span_trim(header->cpu.size || header->has_id ? text : with_mode);
}

/* perf pads an address to a width that sets it apart from other numbers. */
static bool starts_with_address(struct span text)
{
    const char *start = text.data;
    struct span word = span_take_word(&text);
    return span_end(word) - start > ADDRESS_COLUMNS && is_hex(word);
}

static bool starts_with_period(struct span text)
{
    struct span rest = text;
    return span_is_digits(span_take_word(&rest)) &&
           (is_event(span_take_word(&rest)) || !starts_with_address(text));
}

/* Options such as -F +insn and +phys_addr add columns after the frame. */
static struct span without_later_columns(struct span text)
{
    static const char *const titles[] = {" ilen: ", " insn: ", " ABI:", " IPC: "};
    if (!starts_with_address(text) || perf_ends_in_module(text))
        return text;
    for (const char *end = span_end(text);
         (end = span_find_last(span_between(text.data, end), ')'));)
        if (perf_ends_in_module(span_between(text.data, end + 1)))
            return span_between(text.data, end + 1);
    for (size_t i = 0; i < ARRAY_LEN(titles); i++) {
        const char *title = span_search(text, span_of(titles[i]));
        text = title ? span_trim_end(span_between(text.data, title)) : text;
    }
    return text;
}

/* A tracepoint's text or the address of data can precede the frame, or stand there alone. */
static void parse_rest(struct span text, struct perf_header *header)
{
    header->rest = span_trim_start(text);
    text = without_later_columns(text);
    bool has_module = perf_ends_in_module(text);
    if (has_module ? perf_parse_frame(text, &(struct perf_frame_line){0})
                   : starts_with_address(text))
        header->frame = text;
    for (; has_module && text.size; span_take_word(&text))
        if (starts_with_address(text))
            header->frame = text;
}

static void parse_after_time(struct span text, struct perf_header *header)
{
    if (starts_with_period(text))
        header->period = span_take_word(&text);
    struct span rest = text;
    struct span word = span_take_word(&rest);
    if (is_event(word) && !span_starts_with(word, SPAN("PERF_RECORD_"))) {
        header->event = span_first(word, word.size - 1);
        text = rest;
    }
    parse_rest(text, header);
}

/* With no time between them, only its width tells a period from an id after a COMM like "gc 2". */
static struct span take_untimed_period(struct span *text)
{
    struct span rest = span_trim_end(*text);
    struct span word = span_take_last_word(&rest);
    struct perf_header before;
    parse_thread(rest, &before);
    if (!span_is_digits(word) || !before.has_id ||
        span_end(word) - span_end(span_trim_end(rest)) <= PERIOD_COLUMNS)
        return SPAN("");
    *text = rest;
    return word;
}

static bool split_at_word(struct span line, bool (*fits)(struct span word), struct span *before,
                          struct span *word, struct span *after)
{
    for (*after = line; after->size;) {
        *word = span_take_word(after);
        *before = span_between(line.data, word->data);
        if (fits(*word))
            return true;
    }
    return false;
}

bool perf_parse_header(struct span line, struct perf_header *header)
{
    struct span before, word, after;
    *header = (struct perf_header){0};
    bool is_sure = split_at_word(line, is_time, &before, &word, &after);
    if (is_sure || split_at_word(line, is_short_time, &before, &word, &after)) {
        header->has_time = true;
        header->time = span_first(word, word.size - 1);
        parse_thread(before, header);
        parse_after_time(after, header);
        if (is_sure || (header->has_id && header->event.size))
            return true;
        *header = (struct perf_header){0};
    }
    if (!split_at_word(line, is_event, &before, &word, &after))
        return false;
    header->period = take_untimed_period(&before);
    parse_thread(before, header);
    header->event = span_first(word, word.size - 1);
    parse_rest(after, header);
    return header->has_id && (!header->rest.size || header->frame.size);
}

bool perf_parse_frame(struct span line, struct perf_frame_line *frame)
{
    frame->address = span_take_word(&line);
    frame->text = span_trim_start(line);
    return is_hex(frame->address);
}

bool perf_parse_source(struct span line, struct perf_source *source)
{
    *source = (struct perf_source){SPAN(""), 0};
    if (!span_take_prefix(&line, SPAN("  ")))
        return false;
    span_take_suffix(&line, SPAN(" (inlined)"));
    const char *remark = span_search(line, SPAN(" (discriminator "));
    if (remark)
        line = span_between(line.data, remark);
    const char *colon = span_find_last(line, ':');
    uint64_t number;
    if (!colon || !parse_u64(span_between(colon + 1, span_end(line)), &number))
        return span_ends_with(line, SPAN("]")) || span_equal(line, SPAN("??:?"));
    struct span file = span_trim(span_between(line.data, colon));
    if (file.size && !span_equal(file, SPAN("??")) && number <= UINT32_MAX)
        *source = (struct perf_source){file, (uint32_t)number};
    return true;
}

/* Names and modules both hold parentheses, so the last one is matched from the right. */
static struct span take_module(struct span *text)
{
    struct span rest = *text;
    const char *open = span_take_suffix(&rest, SPAN(")")) ? span_find_unclosed(rest) : NULL;
    if (!open || (open > rest.data && !is_blank(open[-1])))
        return SPAN("");
    struct span module = span_between(open + 1, span_end(rest));
    *text = span_trim_end(span_between(rest.data, open));
    return module;
}

static bool take_offset(struct span *text, uint64_t *offset)
{
    const char *plus = span_find_last(*text, '+');
    struct span digits = span_between(plus ? plus : text->data, span_end(*text));
    if (!span_take_prefix(&digits, SPAN("+0x")) || !parse_hex(digits, offset))
        return false;
    *text = span_between(text->data, plus);
    return true;
}

struct perf_symbol perf_parse_symbol(struct span text)
{
    struct perf_symbol symbol = {.module = take_module(&text)};
    uint64_t offset;
    take_offset(&symbol.module, &offset); /* of -F +dsoff */
    if (span_equal(symbol.module, SPAN("inlined")))
        symbol.module = SPAN("");
    /* Some versions subtract the wrong base, which leaves an address that no other run has. */
    symbol.has_offset = take_offset(&text, &offset) && offset <= UINT32_MAX;
    symbol.offset = symbol.has_offset ? offset : 0;
    symbol.name = text;
    return symbol;
}

bool perf_ends_in_module(struct span line)
{
    struct span module = take_module(&line);
    return span_starts_with(module, SPAN("/")) || span_starts_with(module, SPAN("[")) ||
           span_equal(module, SPAN("inlined"));
}

bool perf_reports_loss(struct span text)
{
    return span_starts_with(text, SPAN("PERF_RECORD_LOST")) ||
           span_starts_with(text, SPAN("unexpected end of event stream")) ||
           (span_starts_with(text, SPAN("Processed ")) && span_search(text, SPAN(" and lost ")));
}
