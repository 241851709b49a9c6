#include "config/document.h"

#include <ctype.h>
#include <yaml.h>

#include "config/suggest.h"
#include "model/base/limits.h"
#include "model/base/string_table.h"
#include "model/base/text.h"

/* A list or a map that has not ended yet. */
struct open_node {
    struct document_node *node;
    struct string_table keys;
    char *anchor;
};

struct reading {
    struct document *document;
    struct error *error;
    struct open_node open[LIMIT_CONFIG_DEPTH];
    size_t depth;
    struct string_table anchors;
    ARRAY(const struct document_node *) anchored;
};

static struct position position_of(yaml_mark_t mark)
{
    return at_line(mark.line + 1, mark.column + 1);
}

static struct document_node *new_node(struct reading *reading, enum document_kind kind,
                                      const yaml_event_t *event, struct span text)
{
    struct document_node *node = xcalloc(1, sizeof *node);
    node->kind = kind;
    node->position = position_of(event->start_mark);
    node->text = span_copy(text);
    array_push(&reading->document->nodes, node);
    return node;
}

/* An anchor is known only once its node has ended, so no node can hold itself. */
static void name_node(struct reading *reading, const char *anchor, const struct document_node *node)
{
    if (!anchor)
        return;
    uint32_t id = string_table_intern(&reading->anchors, span_of(anchor));
    array_extend(&reading->anchored, id + 1, NULL);
    reading->anchored.items[id] = node;
}

static bool attach(struct reading *reading, const struct document_node *node)
{
    if (!reading->depth) {
        if (node->kind == DOCUMENT_NOTHING)
            return true;
        if (reading->document->root)
            return error_at(reading->error, node->position,
                            "a second YAML document starts here; there can be only one");
        reading->document->root = node;
        return true;
    }
    struct open_node *parent = &reading->open[reading->depth - 1];
    if (parent->node->kind == DOCUMENT_MAP && parent->node->children.count % 2 == 0) {
        if (!document_expect(node, DOCUMENT_SCALAR, "a key", reading->error))
            return false;
        size_t known = parent->keys.strings.count;
        if (string_table_intern(&parent->keys, span_of(node->text)) < known)
            return error_at(reading->error, node->position, "the key '%s' is given twice",
                            node->text);
    }
    array_push(&parent->node->children, node);
    return true;
}

static bool add_scalar(struct reading *reading, const yaml_event_t *event)
{
    struct span text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    if (span_find(text, '\0'))
        return error_at(reading->error, position_of(event->start_mark),
                        "a value cannot contain a NUL byte");
    bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    /* Unquoted, "!std" is a tag on an empty value, which would silently be no setting at all. */
    if (is_plain && event->data.scalar.tag && !text.size)
        return error_at(reading->error, position_of(event->start_mark),
                        "a value that starts with '!' is a YAML tag: quote it");
    bool is_nothing =
        is_plain && (!text.size || span_equal(text, SPAN("~")) || span_equal(text, SPAN("null")));
    struct document_node *node = new_node(reading, is_nothing ? DOCUMENT_NOTHING : DOCUMENT_SCALAR,
                                          event, is_nothing ? SPAN("") : text);
    name_node(reading, (const char *)event->data.scalar.anchor, node);
    return attach(reading, node);
}

static bool add_alias(struct reading *reading, const yaml_event_t *event)
{
    const char *anchor = (const char *)event->data.alias.anchor;
    uint32_t id = string_table_intern(&reading->anchors, span_of(anchor));
    if (id >= reading->anchored.count)
        return error_at(reading->error, position_of(event->start_mark),
                        "'*%s' is an alias with no anchor; if it is text, quote it", anchor);
    return attach(reading, reading->anchored.items[id]);
}

static bool begin(struct reading *reading, enum document_kind kind, const yaml_event_t *event,
                  const yaml_char_t *anchor)
{
    if (reading->depth == LIMIT_CONFIG_DEPTH)
        return error_at(reading->error, position_of(event->start_mark),
                        "the YAML is nested past the limit of %d levels", LIMIT_CONFIG_DEPTH);
    struct document_node *node = new_node(reading, kind, event, SPAN(""));
    if (!attach(reading, node))
        return false;
    reading->open[reading->depth++] =
        (struct open_node){.node = node, .anchor = xstrdup((const char *)anchor)};
    return true;
}

static void end(struct reading *reading)
{
    struct open_node *open = &reading->open[--reading->depth];
    name_node(reading, open->anchor, open->node);
    free(open->anchor);
    string_table_free(&open->keys);
}

static bool take_event(struct reading *reading, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(reading, event);
    case YAML_ALIAS_EVENT:
        return add_alias(reading, event);
    case YAML_SEQUENCE_START_EVENT:
        return begin(reading, DOCUMENT_LIST, event, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return begin(reading, DOCUMENT_MAP, event, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        if (reading->depth)
            end(reading);
        return true;
    default:
        return true;
    }
}

static const char *likely_cause(struct span bytes, size_t lines_before)
{
    if (span_search(bytes, SPAN(":\xc2\xa0")) || span_search(bytes, SPAN("\n\xc2\xa0")))
        return "the file contains no-break spaces: replace them with plain spaces";
    for (; lines_before; lines_before--)
        span_take_until(&bytes, '\n');
    struct span line = span_take_until(&bytes, '\n');
    if (span_starts_with(line, SPAN("```")))
        return "this line is a Markdown fence: remove it";
    if (span_find(span_between(line.data, span_trim_start(line).data), '\t'))
        return "YAML is indented with spaces, not tabs";
    return "if a value contains punctuation, quote it with '...'";
}

static bool fail_syntax(const yaml_parser_t *parser, struct span bytes, struct error *error)
{
    if (parser->error == YAML_MEMORY_ERROR)
        out_of_memory();
    if (parser->error == YAML_READER_ERROR)
        return error_at(error, at_byte(parser->problem_offset), "%s: save the file as UTF-8",
                        parser->problem);
    return error_at(error, position_of(parser->problem_mark), "%s (%s)", parser->problem,
                    likely_cause(bytes, parser->problem_mark.line));
}

bool document_parse(struct span bytes, struct document *document, struct error *error)
{
    *document = (struct document){0};
    struct reading reading = {.document = document, .error = error};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes.data, bytes.size);
    bool parsed = true;
    for (bool ended = false; parsed && !ended;) {
        yaml_event_t event;
        parsed = yaml_parser_parse(&parser, &event) ? take_event(&reading, &event)
                                                    : fail_syntax(&parser, bytes, error);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    while (reading.depth)
        end(&reading);
    string_table_free(&reading.anchors);
    array_free(&reading.anchored);
    yaml_parser_delete(&parser);
    return parsed;
}

void document_free(struct document *document)
{
    for (size_t i = 0; i < document->nodes.count; i++) {
        free(document->nodes.items[i]->text);
        array_free(&document->nodes.items[i]->children);
        free(document->nodes.items[i]);
    }
    array_free(&document->nodes);
}

size_t document_item_count(const struct document_node *node)
{
    return node->kind == DOCUMENT_LIST ? node->children.count : node->kind != DOCUMENT_NOTHING;
}

const struct document_node *document_item(const struct document_node *node, size_t index)
{
    return node->kind == DOCUMENT_LIST ? node->children.items[index] : node;
}

bool document_expect(const struct document_node *node, enum document_kind kind, const char *name,
                     struct error *error)
{
    static const char *const kinds[] = {"nothing (a '#' starts a comment: quote it)",
                                        "a single value", "a list", "keys and values"};
    if (node->kind == kind || (node->kind == DOCUMENT_NOTHING && kind == DOCUMENT_MAP))
        return true;
    struct span text = span_of(node->text);
    if (node->kind == DOCUMENT_SCALAR)
        return error_at(error, node->position, "%s: expected %s, found '%.*s'%s", name, kinds[kind],
                        SPAN_ARG(text),
                        kind == DOCUMENT_MAP ? " (write 'key: value', with a space after the colon)"
                                             : "");
    return error_at(error, node->position, "%s: expected %s, found %s", name, kinds[kind],
                    kinds[node->kind]);
}

bool document_blame(const struct document_node *node, const char *name, struct error *error)
{
    return error_at(error, node->position, "%s: %s", name, error->message);
}

bool document_choose_key(const struct document_node *key, const char *const *names, unsigned count,
                         unsigned *index, struct error *error)
{
    for (*index = 0; *index < count; ++*index)
        if (names[*index] && strcmp(names[*index], key->text) == 0)
            return true;
    struct span typed = span_of(key->text);
    /* Between braces, "{percent: 1,5}" is a value of 1 and a key of 5. */
    if (is_digit(key->text[0]))
        return error_at(error, key->position,
                        "the comma before '%.*s' is ambiguous: write decimals with a point",
                        SPAN_ARG(typed));
    return error_at(error, key->position, "unknown key '%.*s'; did you mean '%s'?", SPAN_ARG(typed),
                    nearest_name(typed, names, count));
}

static bool can_be_plain(struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((unsigned char)text.data[i]) &&
            (i == 0 || !text.data[i] || !strchr("-_./%", text.data[i])))
            return false;
    return text.size && !span_equal(text, SPAN("null")) && text_plain_prefix(text) == text.size;
}

void document_add_scalar(struct buffer *out, struct span text)
{
    if (can_be_plain(text)) {
        buffer_add(out, text);
        return;
    }
    /* Single quotes suit regular expressions, but only double ones can spell a control. */
    struct buffer safe = {0};
    text_add_safe(&safe, text);
    char quote = (char)(safe.size == text.size ? '\'' : '"');
    safe.size = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == quote || (quote == '"' && text.data[i] == '\\'))
            buffer_add_text(&safe, quote == '"' ? "\\" : "'");
        buffer_add_char(&safe, text.data[i]);
    }
    buffer_add_char(out, quote);
    text_add_safe(out, buffer_span(&safe));
    buffer_add_char(out, quote);
    buffer_free(&safe);
}
