/* What profdump prints up to OpenHarmony 6.0: "record: [ ID/COUNT/MODE/NAME/CHECKSUM/[ TYPES ], ]",
 * on one line or on several. Nothing is quoted and types are full of brackets and commas, so
 * methods are found by their heads, " ID/COUNT/MODE/". */
#include "loaders/formats/ark/text.h"

enum { CHECKSUM_LENGTH = 10 };

struct reader {
    struct load *load;
    struct ark_tree *tree;
    unsigned version;
    bool in_record;   /* of several lines */
    bool awaits_pool; /* records were read, and in this version the pools follow them */
    bool in_pools;
};

/* Where the head starts whose mode ends in the "_MODE/" at `mark`; NULL if no blank precedes. */
static const char *head_start(struct span text, const char *mark)
{
    struct span before = span_between(text.data, mark);
    if (!span_take_suffix(&before, SPAN("HOTNESS")) && !span_take_suffix(&before, SPAN("CALL")))
        return NULL;
    for (int field = 0; field < 2; field++) {
        if (!span_take_suffix(&before, SPAN("/")))
            return NULL;
        while (before.size && !is_blank(span_end(before)[-1]) && span_end(before)[-1] != '/')
            before.size--;
    }
    return before.size && is_blank(span_end(before)[-1]) ? span_end(before) : NULL;
}

/* Removes and returns what precedes the next head: everything, if there is none. */
static struct span take_until_head(struct span *text)
{
    const char *head = NULL, *end = span_end(*text);
    struct span rest = *text;
    for (const char *mark; !head && (mark = span_search(rest, SPAN("_MODE/")));) {
        head = head_start(*text, mark);
        rest = span_between(mark + 1, end);
    }
    struct span taken = span_between(text->data, head ? head : end);
    *text = span_skip(*text, taken.size);
    return taken;
}

/* Whether the text that follows a slash shows that the name ended there. */
static bool follows_name(struct span text, unsigned version, struct ark_method *method)
{
    if (version >= ARK_SINCE_METHOD_CHECKSUM)
        return span_starts_with(span_skip(text, CHECKSUM_LENGTH), SPAN("/")) &&
               ark_parse_checksum(span_first(text, CHECKSUM_LENGTH), method);
    return !text.size || (text.size >= 2 && text.data[0] == '[' && is_blank(text.data[1]));
}

/* `text` follows the head, and has lost the separator at its end. */
static bool find_name(struct span text, unsigned version, struct ark_method *method)
{
    method->name = text;
    if (version < ARK_SINCE_TYPE_LIST)
        return true;
    struct span rest = text;
    for (const char *slash; (slash = span_find(rest, '/'));) {
        rest = span_between(slash + 1, span_end(text));
        if (follows_name(rest, version, method)) {
            method->name = span_between(text.data, slash);
            return true;
        }
    }
    return false;
}

/* Reads from the first head on; false if a method could not be read. */
static bool read_methods(struct reader *reader, struct span text)
{
    bool all_read = true;
    while (text.size) {
        struct ark_method method = {.has_name = true};
        bool has_numbers =
            ark_take_id_and_count(&text, &method) && span_take_prefix(&text, SPAN("/"));
        method.mode = ark_mode_named(span_take_until(&text, '/'));
        struct span rest = span_trim_end(take_until_head(&text));
        if (text.size)
            span_take_suffix(&rest, SPAN(","));
        if (has_numbers && find_name(rest, reader->version, &method))
            ark_tree_add_method(reader->tree, &method);
        else
            all_read = false;
    }
    return all_read;
}

/* A line cut after a list of types also ends in "]", but then the list lacks its own. */
static bool take_closing_bracket(struct span *body, unsigned version)
{
    if (!span_take_suffix(body, SPAN("]")) || !body->size || !is_blank(span_end(*body)[-1]))
        return false;
    *body = span_trim_end(*body);
    return version < ARK_SINCE_TYPE_LIST || span_ends_with(*body, SPAN("/")) ||
           span_ends_with(*body, SPAN("]"));
}

static void read_abc_checksums(struct reader *reader, struct span list)
{
    for (list = span_take_until(&list, ']'); list.size;) {
        struct span item = span_take_word(&list);
        if (span_find(item, ':'))
            span_take_until(&item, ':');
        uint32_t checksum;
        if (ark_take_number(&item, &checksum))
            ark_tree_add_abc_checksum(reader->tree, checksum);
    }
}

static void read_record(struct reader *reader, struct span name, struct span body)
{
    reader->in_record = !body.size;
    bool is_whole = reader->in_record || take_closing_bracket(&body, reader->version);
    if (span_trim(take_until_head(&body)).size)
        is_whole = false;
    ark_tree_open_record(reader->tree, SPAN(""), name);
    reader->awaits_pool = reader->version >= ARK_SINCE_RECORD_POOL;
    if (!read_methods(reader, body) || !is_whole)
        load_lose_line(reader->load);
}

static void read_indented_line(struct reader *reader, struct span line)
{
    take_until_head(&line);
    if (line.size && (!reader->in_record || !read_methods(reader, line)))
        load_lose_line(reader->load);
}

static void expect_record_closed(struct reader *reader)
{
    if (reader->in_record)
        load_incomplete(reader->load, at_line(reader->load->input->line_number, 0),
                        "expected the ']' that closes a record: the dump is cut short or damaged");
    reader->in_record = false;
}

static bool is_cut_record_name(const struct reader *reader, struct span line)
{
    return reader->load->input->line_unended && !span_find(line, ' ') && line.data[0] != ']';
}

static void read_outer_line(struct reader *reader, struct span line)
{
    if (line.data[0] == ']')
        reader->in_record = false;
    expect_record_closed(reader);
    const char *list = span_search(line, SPAN(": ["));
    if (ark_take_label(&line, SPAN("Panda file sumcheck list"))) {
        read_abc_checksums(reader, line);
    } else if (span_equal(line, SPAN("RecordPool:"))) {
        reader->in_pools = true;
        reader->awaits_pool = false;
    } else if (list && line.data[0] != '[' && line.data[0] != ']') {
        read_record(reader, span_between(line.data, list), span_between(list + 3, span_end(line)));
    } else if (span_search(line, SPAN("_MODE/")) || is_cut_record_name(reader, line)) {
        load_lose_line(reader->load);
    }
}

static void read_line(struct reader *reader, struct span line)
{
    unsigned version = ark_version_of_line(span_trim_start(line));
    if (version) {
        ark_set_version(reader->load, version, "profdump list");
        reader->version = version;
        reader->in_pools = false;
    } else if (!reader->version) {
        load_ignore_line(reader->load, line);
    } else if (!reader->in_pools) {
        (is_blank(line.data[0]) ? read_indented_line : read_outer_line)(reader, line);
    }
}

static bool load_list(struct load *load, struct ark_tree *tree)
{
    struct reader reader = {.load = load, .tree = tree};
    for (struct span line; input_line(load->input, &line);)
        if ((line = span_trim_end(line)).size)
            read_line(&reader, line);
    expect_record_closed(&reader);
    if (load->input->line_unended && !load->lost.count && !tree->method_count && !reader.in_pools)
        load_incomplete(load, at_line(load->input->line_number, 0),
                        "the dump is cut short before its first record");
    if (reader.awaits_pool)
        load_incomplete(load, at_line(load->input->line_number, 0),
                        "expected 'RecordPool:' after the last record: the dump is cut short");
    return true;
}

static bool is_version_line(struct span line)
{
    return ark_version_of_line(line) != 0;
}

static enum bid bid(struct head head)
{
    return ark_head_has_line(head, is_version_line) ? BID_STRONG : BID_NO;
}

const struct ark_form ark_dump_list = {bid, load_list, is_version_line};
