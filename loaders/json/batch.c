#include "loaders/json/batch.h"

#include "loaders/json/scan.h"
#include "model/base/text.h"

#define REPLACEMENT_CHARACTER SPAN("\xef\xbf\xbd")

enum { ESCAPE_BYTES = sizeof "\\uffff" - 1 };

void json_batch_fill(struct json_batch *batch, struct span items, uint64_t input_offset,
                     char closer, struct json_keys keys)
{
    batch->text.size = batch->widened.count = 0;
    batch->input_offset = input_offset;
    batch->keys = keys;
    buffer_add_char(&batch->text, closer == ']' ? '[' : '{');
    buffer_add(&batch->text, items);
    buffer_add_char(&batch->text, closer);
}

struct position json_batch_position(const struct json_batch *batch, size_t offset)
{
    size_t added = offset > 0; /* the opening bracket */
    for (size_t i = 0; i < batch->widened.count && batch->widened.items[i] < offset; i++)
        added++;
    return at_byte(batch->input_offset + offset - added);
}

#ifdef WITH_JSON

static bool starts_with_surrogate(struct span text, uint64_t first_code)
{
    enum { CODES_OF_A_HALF = 0x400 };
    uint64_t code;
    return text.size >= ESCAPE_BYTES && span_take_prefix(&text, SPAN("\\u")) &&
           parse_hex(span_first(text, 4), &code) && code - first_code < CODES_OF_A_HALF;
}

/* These two append the start of `text`, repaired, and return how many bytes they took. */
static size_t repair_escape(struct buffer *out, struct span text)
{
    enum { HIGH = 0xd800, LOW = 0xdc00 };
    size_t size = text.size > 1 && text.data[1] == '"' ? 2 : 1;
    if (span_starts_with(text, SPAN("\\\\"))) {
        size = 2;
    } else if (starts_with_surrogate(text, HIGH) &&
               starts_with_surrogate(span_skip(text, ESCAPE_BYTES), LOW)) {
        size = (size_t)2 * ESCAPE_BYTES;
    } else if (starts_with_surrogate(text, HIGH) || starts_with_surrogate(text, LOW)) {
        buffer_add(out, SPAN("\\ufffd"));
        return ESCAPE_BYTES;
    }
    buffer_add(out, span_first(text, size));
    return size;
}

/* PyTorch and others write control characters as they are. */
static size_t repair_character(struct json_batch *batch, struct buffer *out, struct span text,
                               bool in_string)
{
    struct character character = text_decode(text);
    size_t start = out->size;
    if (in_string && character.code < ' ')
        buffer_printf(out, "\\u%04x", character.code);
    else
        buffer_add(out, character.valid ? span_first(text, character.size) : REPLACEMENT_CHARACTER);
    for (size_t size = character.size; size < out->size - start; size++)
        array_push(&batch->widened, start);
    return character.size;
}

/* simdjson does not say where a string runs past the end of a line, so this does, and fails. */
static bool repair(struct json_batch *batch)
{
    struct buffer out = {0};
    struct span rest = buffer_span(&batch->text);
    for (bool in_string = false; rest.size && !(in_string && rest.data[0] == '\n');) {
        in_string ^= rest.data[0] == '"';
        rest =
            span_skip(rest, rest.data[0] == '\\' ? repair_escape(&out, rest)
                                                 : repair_character(batch, &out, rest, in_string));
    }
    buffer_free(&batch->text);
    batch->text = out;
    return !rest.size || error_at(&batch->error, json_batch_position(batch, out.size),
                                  "not valid JSON: a string lacks its closing quote");
}

static struct json_parse run_parser(struct json_batch *batch)
{
    if (!batch->parser && !(batch->parser = json_parser_new()))
        out_of_memory();
    memset(buffer_room(&batch->text, JSON_PADDING), 0, JSON_PADDING);
    struct json_parse parse =
        json_parser_run(batch->parser, batch->text.data, batch->text.size, batch->keys);
    if (parse.out_of_memory)
        out_of_memory();
    return parse;
}

void json_batch_parse(struct json_batch *batch)
{
    batch->root = run_parser(batch).root;
    if (batch->root || !repair(batch))
        return;
    struct json_parse parse = run_parser(batch);
    batch->root = parse.root;
    if (batch->root)
        return;
    struct span rest = span_skip(buffer_span(&batch->text), MAX(parse.failure_offset, 1));
    rest.size--;
    rest = json_trim_end(span_take_until(&rest, '\n'));
    error_at(&batch->error, json_batch_position(batch, parse.failure_offset),
             "not valid JSON, at or just after '%.*s'", SPAN_ARG(rest));
}

#else

void json_batch_parse(struct json_batch *batch)
{
    error_set(&batch->error, "this is JSON, but ncprof was built --without-json");
}

#endif

void json_batch_free(struct json_batch *batch)
{
#ifdef WITH_JSON
    json_parser_free(batch->parser);
#endif
    buffer_free(&batch->text);
    array_free(&batch->widened);
}
