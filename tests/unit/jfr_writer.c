#include "tests/unit/jfr_writer.h"

#include <check.h>

#include "model/base/number.h"
#include "model/base/string_table.h"

#define STRING "java.lang.String"
#define SYMBOL "*jdk.types.Symbol"
#define CLASS "*java.lang.Class"
#define EVENT " startTime:long eventThread:*java.lang.Thread stackTrace:*jdk.types.StackTrace"
#define SAMPLE                                                                                     \
    " startTime:long sampledThread:*java.lang.Thread stackTrace:*jdk.types.StackTrace "            \
    "state:*jdk.types.ThreadState"

enum { FIRST_TYPE_ID = 2, HEADER_BYTES = 68, CHECKPOINT = 1, METADATA = 0 };

/* A name, and then each field with its type. '*' marks an id in a pool and '[' an array. */
static const char *const types[] = {
    "long",
    "int",
    "boolean",
    "double",
    STRING,
    "java.lang.Thread osName:" STRING " osThreadId:long javaName:" STRING " virtual:boolean",
    "java.lang.Class name:" SYMBOL,
    "jdk.types.Symbol string:" STRING,
    "jdk.types.FrameType description:" STRING,
    "jdk.types.ThreadState name:" STRING,
    "jdk.types.Method type:" CLASS " name:" SYMBOL " descriptor:" SYMBOL,
    "jdk.types.StackFrame method:*jdk.types.Method lineNumber:int type:*jdk.types.FrameType",
    "jdk.types.StackTrace truncated:boolean frames:[jdk.types.StackFrame",
    "vendor.Unused load:double names:[" STRING,
    "vendor.Loop inner:vendor.Loop",
    "jdk.ExecutionSample" SAMPLE,
    "jdk.CPUTimeSample" EVENT " samplingPeriod:long",
    "jdk.ObjectAllocationInNewTLAB" EVENT " objectClass:" CLASS
    " allocationSize:long tlabSize:long",
    "jdk.ObjectAllocationSample" EVENT " objectClass:" CLASS " weight:long",
    "jdk.JavaMonitorEnter" EVENT " duration:long monitorClass:" CLASS,
    "jdk.SocketRead" EVENT " duration:long host:" STRING " address:" STRING
    " port:int bytesRead:long",
    "jdk.FileRead" EVENT " duration:long path:" STRING " bytesRead:long",
    "jdk.JavaExceptionThrow" EVENT " message:" STRING " thrownClass:" CLASS,
    "jdk.ActiveSetting id:long name:" STRING " value:" STRING,
    "jdk.InitialEnvironmentVariable key:" STRING " value:" STRING,
    "jdk.DataLoss amount:long",
    "profiler.WallClockSample" SAMPLE " samples:int timeSpan:long", /* only async-profiler's */
};

void jfr_write_varint(struct buffer *out, uint64_t value)
{
    for (int i = 0; i < 8 && value >= 0x80; i++, value >>= 7)
        buffer_add_char(out, (char)(value | 0x80));
    buffer_add_char(out, (char)value);
}

static void add_string(struct buffer *out, struct span text)
{
    buffer_add_char(out, 3);
    jfr_write_varint(out, text.size);
    buffer_add(out, text);
}

static void add_values(struct buffer *out, struct span values)
{
    while (values.size) {
        struct span value = span_take_until(&values, ',');
        int64_t number;
        if (span_take_prefix(&value, SPAN("'")))
            add_string(out, value);
        else if (parse_i64(value, &number))
            jfr_write_varint(out, (uint64_t)number);
        else if (span_take_prefix(&value, SPAN("#")))
            for (uint64_t byte; parse_hex(span_first(value, 2), &byte); value = span_skip(value, 2))
                buffer_add_char(out, (char)byte);
        else
            ck_abort_msg("'%.*s' is no value", SPAN_ARG(value));
    }
}

/* The size is padded to four bytes, as the JDK often does. Frees the body. */
static void add_record(struct buffer *out, struct buffer *body)
{
    for (int i = 0; i < 4; i++)
        buffer_add_char(out, (char)(((body->size + 4) >> 7 * i & 0x7f) | (i < 3 ? 0x80 : 0)));
    buffer_add(out, buffer_span(body));
    buffer_free(body);
}

static uint64_t type_id(const struct jfr_writer *writer, struct span name)
{
    for (size_t i = 0; i < ARRAY_LEN(types); i++) {
        struct span words = span_of(types[i]);
        if (span_equal(span_take_word(&words), name))
            return FIRST_TYPE_ID + writer->id_shift + i;
    }
    ck_abort_msg("there is no type %.*s", SPAN_ARG(name));
    return 0;
}

uint64_t jfr_writer_type_id(const struct jfr_writer *writer, const char *type)
{
    return type_id(writer, span_of(type));
}

PRINTF_LIKE(3, 0)
static void end_record(struct jfr_writer *writer, struct buffer *body, const char *format,
                       va_list arguments)
{
    struct buffer values = {0};
    buffer_vprintf(&values, format, arguments);
    add_values(body, buffer_span(&values));
    add_record(&writer->records, body);
    buffer_free(&values);
}

void jfr_write_event(struct jfr_writer *writer, const char *type, const char *values, ...)
{
    struct buffer body = {0};
    jfr_write_varint(&body, jfr_writer_type_id(writer, type));
    va_list arguments;
    va_start(arguments, values);
    end_record(writer, &body, values, arguments);
    va_end(arguments);
}

void jfr_write_constant(struct jfr_writer *writer, const char *type, const char *values, ...)
{
    struct buffer body = {0};
    jfr_write_varint(&body, CHECKPOINT);
    add_values(&body, SPAN("0,0,0,0,1")); /* time, duration, distance, purpose, one pool */
    jfr_write_varint(&body, jfr_writer_type_id(writer, type));
    jfr_write_varint(&body, 1);
    va_list arguments;
    va_start(arguments, values);
    end_record(writer, &body, values, arguments);
    va_end(arguments);
}

struct document {
    struct string_table strings;
    struct buffer elements;
};

/* `text` is the element's name, and then its keys and values. */
static void add_element(struct document *document, struct span text, size_t child_count)
{
    size_t spaces = 0;
    for (size_t i = 0; i < text.size; i++)
        spaces += text.data[i] == ' ';
    for (size_t i = 0; i <= spaces; i++) {
        jfr_write_varint(&document->elements,
                         string_table_intern(&document->strings, span_take_word(&text)));
        if (i == 0)
            jfr_write_varint(&document->elements, spaces / 2);
    }
    jfr_write_varint(&document->elements, child_count);
}

static void add_class(const struct jfr_writer *writer, struct document *document, struct span words)
{
    struct buffer text = {0};
    struct span name = span_take_word(&words);
    size_t field_count = 0;
    for (struct span rest = words; span_take_word(&rest).size;)
        field_count++;
    buffer_printf(&text, "class name %.*s id %d", SPAN_ARG(name), (int)type_id(writer, name));
    add_element(document, buffer_span(&text), field_count);
    for (struct span type; (type = span_take_word(&words)).size;) {
        name = span_take_until(&type, ':');
        text.size = 0;
        buffer_printf(&text, "field name %.*s", SPAN_ARG(name));
        if (span_take_prefix(&type, SPAN("*")))
            buffer_add_text(&text, " constantPool true");
        if (span_take_prefix(&type, SPAN("[")))
            buffer_add_text(&text, " dimension 1");
        buffer_printf(&text, " class %d", (int)type_id(writer, type));
        add_element(document, buffer_span(&text), 0);
    }
    buffer_free(&text);
}

static void add_metadata(struct jfr_writer *writer)
{
    struct document document = {0};
    size_t type_count = ARRAY_LEN(types) - !writer->is_async_profiler;
    add_element(&document, SPAN("root"), 1);
    add_element(&document, SPAN("metadata"), type_count);
    for (size_t i = 0; i < type_count; i++)
        add_class(writer, &document, span_of(types[i]));

    struct buffer body = {0};
    jfr_write_varint(&body, METADATA);
    add_values(&body, SPAN("0,0,0")); /* time, duration, serial number */
    jfr_write_varint(&body, document.strings.strings.count);
    for (size_t i = 0; i < document.strings.strings.count; i++)
        add_string(&body, document.strings.strings.items[i]);
    buffer_add(&body, buffer_span(&document.elements));
    add_record(&writer->records, &body);
    buffer_free(&document.elements);
    string_table_free(&document.strings);
}

void jfr_write_chunk(struct jfr_writer *writer, struct buffer *file)
{
    int64_t metadata_offset = HEADER_BYTES + (int64_t)writer->records.size;
    add_metadata(writer);
    const int64_t numbers[] = {
        HEADER_BYTES + (int64_t)writer->records.size,
        HEADER_BYTES,
        metadata_offset,
        writer->start_time,
        0,
        writer->start_ticks,
        writer->ticks_per_second ? writer->ticks_per_second : 1000000000,
    };
    buffer_add(file, SPAN("FLR\0\0\2\0\1"));
    for (size_t i = 0; i < ARRAY_LEN(numbers); i++)
        for (int shift = 56; shift >= 0; shift -= 8)
            buffer_add_char(file, (char)(numbers[i] >> shift));
    buffer_add_char(file, (char)writer->is_unfinished);
    buffer_add(file, SPAN("\0\0\1"));
    buffer_add(file, buffer_span(&writer->records));
    buffer_free(&writer->records);
}
