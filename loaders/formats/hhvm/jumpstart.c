/* Jumpstart files with a header. Their layout depends on the build and the options of the HHVM that
 * wrote them, neither of which they record, so all that can be read is the header itself. */
#include <time.h>

#include "loaders/formats/hhvm/forms.h"
#include "loaders/input/cursor.h"
#include "model/base/number.h"
#include "model/base/text.h"

enum { HASH_DIGITS = 40, HASH_PART_DIGITS = 8, LONGEST_SCHEMA = 256, LONGEST_HOST = 255 };

#define START_OF_2018 INT64_C(1514764800)
#define START_OF_2101 INT64_C(4133980800)

struct header {
    const char *versions; /* NULL if the bytes are no header */
    bool has_magic;
    struct span schema, host, tag;
    int64_t time;
};

static struct span read_text(struct cursor *cursor)
{
    return cursor_bytes(cursor, cursor_u64(cursor));
}

static bool is_commit_hash(struct span text)
{
    uint64_t part;
    for (size_t at = 0; at < text.size; at += HASH_PART_DIGITS)
        if (!parse_hex(span_first(span_skip(text, at), HASH_PART_DIGITS), &part))
            return false;
    return text.size == HASH_DIGITS;
}

static bool is_likely_time(int64_t time)
{
    return time >= START_OF_2018 && time < START_OF_2101;
}

static struct header read_header(struct span bytes)
{
    struct error error = {0};
    struct cursor cursor = cursor_over(bytes, &error);
    struct header header = {.has_magic = span_take_prefix(&cursor.rest, SPAN("HHVM"))};
    cursor_u64(&cursor); /* the signature of the bytecode repository */
    uint64_t schema_size = cursor_u64(&cursor);
    if (!schema_size || schema_size > LONGEST_SCHEMA)
        return header;
    header.schema = cursor_bytes(&cursor, schema_size);
    if (!header.has_magic && !is_commit_hash(header.schema))
        return header;
    header.host = read_text(&cursor);
    if (header.has_magic)
        header.tag = read_text(&cursor);
    header.time = (int64_t)cursor_u64(&cursor);
    if (header.has_magic)
        header.versions = "4.18 or later";
    else if (header.host.size <= LONGEST_HOST &&
             text_plain_prefix(header.host) == header.host.size && is_likely_time(header.time))
        header.versions = "3.29 to 4.17";
    else
        header = (struct header){.versions = "3.26 to 3.28", .schema = header.schema};
    return header;
}

enum bid hhvm_jumpstart_bid(struct head head)
{
    struct header header = read_header(head.bytes);
    return !header.versions ? BID_NO : header.has_magic ? BID_MAGIC : BID_STRONG;
}

static void add_field(struct buffer *out, const char *label, struct span value)
{
    if (value.size)
        buffer_printf(out, ", %s %.*s", label, SPAN_ARG(value));
}

static void add_time(struct buffer *out, int64_t seconds)
{
    char text[sizeof "2018-01-01 00:00:00 UTC"];
    struct tm parts;
    if (is_likely_time(seconds) && gmtime_r(&(time_t){seconds}, &parts) &&
        strftime(text, sizeof text, "%F %T UTC", &parts))
        add_field(out, "written", span_of(text));
}

bool hhvm_jumpstart_refuse(struct load *load)
{
    struct header header = read_header(load_head(load).bytes);
    struct buffer facts = {0};
    add_field(&facts, "schema", header.schema);
    add_field(&facts, "host", header.host);
    add_field(&facts, "tag", header.tag);
    add_time(&facts, header.time);
    error_set(
        &load->error,
        "this is an HHVM jumpstart file (HHVM %s%s), which only the build that wrote it can "
        "decode. %s",
        header.versions, buffer_text(&facts),
        header.has_magic
            ? "With HHVM 4.73 or later, open the trace that this command writes: "
              "TRACE=print_profiles:1 HPHP_TRACE_FILE=profile.txt hhvm USUAL-OPTIONS "
              "-vEval.JitSerdesFile=FILE -vEval.JitSerdesMode=DeserializeAndExit"
            : "ncprof reads the print_profiles trace instead, which needs HHVM 4.73 or later");
    buffer_free(&facts);
    return false;
}
