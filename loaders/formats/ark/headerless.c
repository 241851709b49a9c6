/* The text that the runtime wrote before it had a binary format, one record a line:
 * "record:ID/COUNT,...", "record:[ID/COUNT/NAME,...]" or "record:[ID/COUNT/MODE/NAME,...]". */
#include "loaders/formats/ark/text.h"

enum { LINES_TO_BID_ON = 200 };

struct record {
    struct span name;
    bool has_brackets;
    ARRAY(struct ark_method) methods;
};

/* A name may hold commas too, so it ends only at one that an id and a count follow. */
static struct span take_name(struct span *list)
{
    const char *start = list->data;
    for (const char *comma; (comma = span_find(*list, ','));) {
        *list = span_between(comma + 1, span_end(*list));
        struct span ahead = *list;
        if (ark_take_id_and_count(&ahead, &(struct ark_method){0}))
            return span_between(start, comma);
    }
    *list = span_skip(*list, list->size);
    return span_between(start, list->data);
}

static bool take_method(struct span *list, struct ark_method *method)
{
    if (!ark_take_id_and_count(list, method))
        return false;
    if (!method->has_name)
        return !list->size || (span_take_prefix(list, SPAN(",")) && list->size);
    if (!span_take_prefix(list, SPAN("/")))
        return false;
    if (list->size >= 2 && list->data[1] == '/')
        method->mode = ark_mode_numbered((unsigned)(list->data[0] - '0'));
    if (method->mode != ARK_MODE_UNKNOWN)
        *list = span_skip(*list, 2);
    method->name = take_name(list);
    return true;
}

static bool parse_record(struct span line, struct record *record)
{
    record->has_brackets = span_take_suffix(&line, SPAN("]"));
    const char *colon =
        record->has_brackets ? span_search(line, SPAN(":[")) : span_find_last(line, ':');
    if (!colon)
        return false;
    record->name = span_between(line.data, colon);
    record->methods.count = 0;
    struct span list = span_between(colon + 1 + record->has_brackets, span_end(line));
    while (list.size) {
        struct ark_method method = {.has_name = record->has_brackets};
        if (!take_method(&list, &method))
            return false;
        array_push(&record->methods, method);
    }
    return record->methods.count > 0;
}

static bool is_record(struct span line)
{
    struct record record = {0};
    bool is_one = parse_record(line, &record);
    array_free(&record.methods);
    return is_one;
}

static enum bid bid(struct head head)
{
    struct record record = {0};
    size_t lines = 0, records = 0, bracketed = 0;
    for (struct span line; lines < LINES_TO_BID_ON && head_take_line(&head, &line);) {
        line = span_trim(line);
        lines += line.size > 0;
        if (parse_record(line, &record)) {
            records++;
            bracketed += record.has_brackets;
        }
    }
    array_free(&record.methods);
    if (!records || records * 2 < lines)
        return BID_NO;
    return bracketed ? BID_LIKELY : BID_PLAUSIBLE;
}

/* Whether a line that cannot be read is a damaged record, and not a title or a comment. */
static bool is_broken_record(const struct input *input, struct span line)
{
    const char *list = span_search(line, SPAN(":["));
    if (list && list + 2 < span_end(line))
        return is_digit(list[2]);
    return !span_find(line, ' ') && (span_find(line, ':') || input->line_unended);
}

static void read_line(struct load *load, struct ark_tree *tree, struct span line,
                      struct record *record)
{
    if (parse_record(line, record)) {
        ark_tree_open_record(tree, SPAN(""), record->name);
        for (size_t i = 0; i < record->methods.count; i++)
            ark_tree_add_method(tree, &record->methods.items[i]);
    } else if (is_broken_record(load->input, line)) {
        load_lose_line(load);
    } else {
        load_ignore_line(load, line);
    }
}

static bool load_headerless(struct load *load, struct ark_tree *tree)
{
    load_set_version(load, "headerless text");
    struct record record = {0};
    for (struct span line; input_line(load->input, &line);)
        if ((line = span_trim(line)).size)
            read_line(load, tree, line, &record);
    array_free(&record.methods);
    return tree->method_count ||
           error_set(&load->error, "expected an ArkCompiler profile, but found no signature and no "
                                   "line like 'record:[ID/COUNT/NAME]'");
}

const struct ark_form ark_headerless = {bid, load_headerless, is_record};
