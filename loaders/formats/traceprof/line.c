#include "loaders/formats/traceprof/line.h"

#include "model/base/number.h"

enum { MILLISECOND_DIGITS = 6, SECOND_DIGITS = 9 };

/* Removes an ending of `before`, a number and `after`, and says whether it was there. */
static bool take_last_number(struct span *text, struct span before, struct span after,
                             int64_t *number)
{
    struct span rest = *text;
    if (!span_take_suffix(&rest, after))
        return false;
    const char *end = span_end(rest);
    while (rest.size && is_digit(rest.data[rest.size - 1]))
        rest.size--;
    struct span digits = span_between(span_end(rest), end);
    if (!span_take_suffix(&rest, before) || !parse_i64(digits, number))
        return false;
    *text = rest;
    return true;
}

static void set_location(struct row_text *row, struct span location, struct span before_line)
{
    int64_t line;
    if (take_last_number(&location, before_line, SPAN(""), &line) && line <= UINT32_MAX)
        row->function.line = (uint32_t)line;
    row->function.file = span_equal(location, SPAN("?")) ? SPAN("") : location;
}

/* Moves past the blanks, the mark and the one blank that follow a duration. */
static bool take_mark(struct span line, struct span *rest, struct row_text *row)
{
    row->duration_end = (size_t)(rest->data - line.data);
    *rest = span_trim_start(*rest);
    row->mark_column = (size_t)(rest->data - line.data);
    row->has_siblings = span_take_prefix(rest, SPAN("\\"));
    if ((!row->has_siblings && !span_take_prefix(rest, SPAN("|"))) || !row->mark_column ||
        !is_blank(line.data[row->mark_column - 1]) || (rest->size && !is_blank(rest->data[0])))
        return false;
    *rest = span_skip(*rest, 1);
    return true;
}

/* Cuts the text after its last ":LINE", which removes remarks typed after a row. */
static bool drop_remark(struct span *text)
{
    struct span before = *text;
    for (const char *colon; (colon = span_find_last(before, ':'));) {
        struct span after = span_between(colon + 1, span_end(*text));
        if (span_take_digits(&after).size && (!after.size || is_blank(after.data[0]))) {
            *text = span_between(text->data, after.data);
            return true;
        }
        before = span_between(before.data, colon);
    }
    return false;
}

/* Where the location starts when only one blank sets it off from a long name. */
static const char *find_close_location(struct span text)
{
    struct span file = span_between(text.data, span_find_last(text, ':'));
    const char *bracket = span_ends_with(file, SPAN(">")) ? span_find_last(file, '<') : NULL;
    if (bracket && bracket > text.data && is_blank(bracket[-1]))
        return bracket;
    const char *drive = span_search(file, SPAN(":\\"));
    if (drive && drive - text.data > 1 && is_blank(drive[-2]))
        return drive - 1;
    return span_take_last_word(&text).data;
}

static void split_report_text(struct span text, struct row_text *row)
{
    struct span count_end = SPAN(" times) ");
    const char *split = span_search(text, count_end);
    row->function.name = split ? span_between(text.data, split) : SPAN("");
    if (take_last_number(&row->function.name, SPAN(" ("), SPAN(""), &row->count)) {
        split += count_end.size;
    } else {
        split = span_search(text, SPAN("  "));
        split = split ? split : find_close_location(text);
        row->function.name = span_trim_end(span_between(text.data, split));
    }
    set_location(row, span_trim_start(span_between(split, span_end(text))), SPAN(":"));
}

enum row_match report_parse_row(struct span line, struct row_text *row)
{
    struct span rest = span_trim_start(line);
    bool is_hot = span_take_prefix(&rest, SPAN("*"));
    if (is_hot || span_take_prefix(&rest, SPAN(">")))
        rest = span_trim_start(rest);
    *row = (struct row_text){.duration = UNTIMED, .count = NO_COUNT, .is_hot = is_hot};
    struct span digits = span_take_digits(&rest);
    if (!take_mark(line, &rest, row))
        return MATCH_NONE;
    if (!drop_remark(&rest))
        return MATCH_START;
    if (digits.size && !parse_i64(digits, &row->duration))
        return MATCH_TOO_LARGE;
    split_report_text(rest, row);
    return MATCH_ROW;
}

bool report_parse_total(struct span line, int64_t *nanoseconds)
{
    line = span_trim_start(line);
    return span_take_prefix(&line, SPAN("Total time:")) && span_take_suffix(&line, SPAN("ms")) &&
           parse_decimal(span_trim(line), MILLISECOND_DIGITS, nanoseconds);
}

static bool take_keyword(struct span *text, struct span keyword)
{
    *text = span_trim_start(*text);
    return span_take_prefix(text, keyword);
}

bool table_parse_header(struct span line, struct table_header *header)
{
    struct span rest = line;
    if (!take_keyword(&rest, SPAN("Start")) || !take_keyword(&rest, SPAN("Dur")))
        return false;
    bool counts_samples = !span_take_prefix(&rest, SPAN(".ms"));
    if (!take_keyword(&rest, SPAN("|")) || !take_keyword(&rest, SPAN("Name")))
        return false;
    rest = span_trim_start(rest);
    if (!span_equal(rest, SPAN("Source")))
        return false;
    *header = (struct table_header){(size_t)(rest.data - line.data), counts_samples};
    return true;
}

bool table_parse_thread(struct span line, struct span *name)
{
    int64_t unused;
    line = span_trim_start(line);
    *name = span_first(line, line.size - 1);
    return take_last_number(&line, SPAN(" Thread "), SPAN(":"), &unused) &&
           take_last_number(&line, SPAN("Process "), SPAN(""), &unused) && !line.size;
}

/* Where the source starts after a name that has pushed it out of its column. */
static const char *find_pushed_source(struct span text)
{
    int64_t unused;
    struct span rest = text;
    if (take_last_number(&rest, SPAN(" line "), SPAN(""), &unused) ||
        take_last_number(&rest, SPAN(":"), SPAN(""), &unused))
        return span_take_last_word(&rest).data;
    struct span word = span_take_last_word(&rest);
    bool is_category = word.size > 2 && word.data[0] == '(' && !is_digit(word.data[1]) &&
                       span_ends_with(word, SPAN(")"));
    return is_category ? word.data : span_end(text);
}

static void split_table_text(struct span line, struct span text, const struct table_header *header,
                             struct row_text *row)
{
    const char *split = span_end(span_first(line, header->source_column));
    if (split <= text.data || (split < span_end(line) && !is_blank(split[-1])))
        split = find_pushed_source(text);
    row->function.name = span_trim_end(span_between(text.data, split));
    take_last_number(&row->function.name, SPAN(" ("),
                     header->counts_samples ? SPAN(")") : SPAN(" times)"), &row->count);
    struct span source = span_trim_start(span_between(split, span_end(line)));
    set_location(row, source, span_search(source, SPAN(" line ")) ? SPAN(" line ") : SPAN(":"));
}

enum row_match table_parse_row(struct span line, const struct table_header *header,
                               struct row_text *row)
{
    *row = (struct row_text){.duration = UNTIMED, .count = 1};
    struct span rest = span_trim_start(line), digits = {0};
    if (!span_take_digits(&rest).size)
        return span_starts_with(rest, SPAN("| -")) ? MATCH_ANNOTATION : MATCH_NONE;
    if (take_keyword(&rest, SPAN("+")))
        digits = span_take_digits(&rest);
    else if (!span_take_prefix(&rest, SPAN("...")))
        return MATCH_NONE;
    if (!take_mark(line, &rest, row) || !rest.size)
        return MATCH_START;
    if (digits.size && !parse_i64(digits, &row->duration))
        return MATCH_TOO_LARGE;
    split_table_text(line, rest, header, row);
    return MATCH_ROW;
}

bool table_parse_interval(struct span line, int64_t *nanoseconds)
{
    if (!take_keyword(&line, SPAN("Duration 1 unit = Sampling interval =")))
        return false;
    span_take_suffix(&line, SPAN("."));
    if (!span_take_suffix(&line, SPAN("s")))
        return false;
    int digits = span_take_suffix(&line, SPAN("m")) ? MILLISECOND_DIGITS : SECOND_DIGITS;
    return parse_decimal(span_trim(line), digits, nanoseconds) && *nanoseconds > 0;
}
