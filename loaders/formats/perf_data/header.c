#include "loaders/formats/perf_data/header.h"

#include <inttypes.h>

#include "loaders/symbols/build_id.h"
#include "loaders/symbols/module_spec.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" in little-endian order */

enum {
    PIPE_HEADER_BYTES = 16,
    FILE_HEADER_BYTES = 104,
    SECTION_BYTES = 16,
    FEATURE_BYTES = FEATURE_COUNT / 8,
    BUILD_ID_BYTES = 20,
    BUILD_ID_ROOM = 24,
    SHORTEST_BUILD_ID = 8,
    UPDATE_NAME = 2,
};

struct section {
    uint64_t offset, size;
};

static struct section take_section(struct fields *fields)
{
    struct section section;
    section.offset = fields_u64(fields);
    section.size = fields_u64(fields);
    return section;
}

static bool holds(struct span file, struct section section)
{
    return section.offset <= file.size && section.size <= file.size - section.offset;
}

static struct fields fields_of(const struct fields *file, struct section section)
{
    struct fields from = {cursor_at(&file->cursor, section.offset), file->is_swapped};
    return fields_take(&from, section.size);
}

/* Older versions give no size, and pad a short id with zeros. */
static struct span trim_build_id(struct span room, uint16_t misc)
{
    struct span id = span_first(room, BUILD_ID_BYTES);
    if (misc & MISC_BUILD_ID_SIZE && room.size > BUILD_ID_BYTES)
        return span_first(id, (uint8_t)room.data[BUILD_ID_BYTES]);
    while (id.size > SHORTEST_BUILD_ID && span_take_suffix(&id, SPAN("\0\0\0\0")))
        continue;
    return id;
}

static char **build_id_of(struct header *header, struct span path)
{
    uint32_t binary = string_table_intern(&header->binaries, path);
    array_extend(&header->build_ids, binary + 1, NULL);
    return &header->build_ids.items[binary];
}

void header_set_build_id(struct header *header, struct span path, struct span bytes)
{
    struct buffer text = {0};
    build_id_describe(bytes, &text);
    char **known = build_id_of(header, path);
    free(*known);
    *known = buffer_release(&text);
}

static void read_build_id(struct header *header, uint16_t misc, struct fields body)
{
    fields_u32(&body); /* the pid */
    struct span id = trim_build_id(cursor_bytes(&body.cursor, BUILD_ID_ROOM), misc);
    struct span path = fields_last_text(&body);
    unsigned mode = misc & MISC_MODE;
    if (mode == MODE_GUEST_KERNEL || mode == MODE_GUEST_USER)
        return;
    if (mode == MODE_KERNEL && span_starts_with(span_base_name(path), SPAN("vmlinux")))
        path = SPAN(KERNEL_NAME);
    header_set_build_id(header, path, id);
}

static void read_build_ids(struct header *header, struct fields list)
{
    while (cursor_more(&list.cursor)) {
        fields_u32(&list); /* the type */
        uint16_t misc = fields_u16(&list), size = fields_u16(&list);
        read_build_id(header, misc,
                      fields_take(&list, (uint64_t)MAX(size - RECORD_HEADER_BYTES, 0)));
    }
}

static void read_event_names(struct attrs *attrs, struct fields list)
{
    uint32_t count = fields_u32(&list), attr_size = fields_u32(&list);
    for (uint32_t i = 0; i < count && fields_ok(&list); i++) {
        cursor_bytes(&list.cursor, attr_size);
        uint32_t id_count = fields_u32(&list);
        struct span name = fields_string(&list);
        struct span ids = fields_words(&list, id_count, 1, "ids");
        attrs_rename(attrs, ids.size ? attrs_find(attrs, load_u64(ids.data, list.is_swapped)) : i,
                     name);
    }
}

static void read_text(struct header *header, enum feature feature, struct fields content)
{
    struct buffer text = {0};
    uint32_t count = feature == FEATURE_COMMAND_LINE ? fields_u32(&content) : 1;
    for (uint32_t i = 0; i < count && cursor_more(&content.cursor); i++) {
        buffer_add_text(&text, i ? " " : "");
        buffer_add(&text, fields_string(&content));
    }
    free(header->texts[feature]);
    header->texts[feature] = buffer_release(&text);
}

static const char *const text_titles[FEATURE_COMMAND_LINE + 1] = {
    [FEATURE_HOST] = "host",
    [FEATURE_KERNEL_RELEASE] = "kernel",
    [FEATURE_PERF_VERSION] = "perf version",
    [FEATURE_ARCHITECTURE] = "architecture",
    [FEATURE_PROCESSOR] = "processor",
    [FEATURE_COMMAND_LINE] = "command",
};

static void read_feature(struct header *header, uint64_t feature, struct fields content)
{
    if (feature == FEATURE_BUILD_ID)
        read_build_ids(header, content);
    else if (feature == FEATURE_EVENT_NAMES && content.cursor.rest.size)
        read_event_names(&header->attrs, content);
    else if (feature < ARRAY_LEN(text_titles) && text_titles[feature])
        read_text(header, (enum feature)feature, content);
}

/* The bitmap is an array of the recording machine's longs. The host bit is always set, so its
 * position shows whether those have 32 or 64 bits. */
static bool has_feature(struct span bits, bool is_swapped, size_t feature)
{
    if (load_u64(bits.data, is_swapped) >> FEATURE_HOST & 1 ||
        !(load_u32(bits.data, is_swapped) >> FEATURE_HOST & 1))
        return load_u64(bits.data + feature / 64 * 8, is_swapped) >> feature % 64 & 1;
    return load_u32(bits.data + feature / 32 * 4, is_swapped) >> feature % 32 & 1;
}

/* Returns false if the file ends too soon. */
static bool read_features(struct header *header, const struct fields *file, struct span bits,
                          uint64_t table_offset)
{
    struct section entry = {table_offset, SECTION_BYTES};
    for (size_t feature = 0; feature < FEATURE_COUNT && fields_ok(file); feature++) {
        if (!has_feature(bits, file->is_swapped, feature))
            continue;
        if (!holds(file->cursor.file, entry))
            return false;
        struct fields entry_fields = fields_of(file, entry);
        struct section content = take_section(&entry_fields);
        if (!holds(file->cursor.file, content))
            return false;
        read_feature(header, feature, fields_of(file, content));
        entry.offset += SECTION_BYTES;
    }
    return true;
}

/* The lists of ids do not overlap, so together they are no longer than the file. */
static void read_attrs(struct attrs *attrs, struct fields list, uint64_t entry_size)
{
    uint64_t room = list.cursor.file.size;
    while (cursor_more(&list.cursor)) {
        struct fields attr = fields_take(&list, MAX(entry_size, SECTION_BYTES) - SECTION_BYTES);
        struct section ids = take_section(&list);
        if (ids.size > room)
            cursor_fail(&list.cursor,
                        "an event has more ids than fit in the file: the file is damaged");
        room -= ids.size;
        if (fields_ok(&list))
            attrs_add(attrs, attr, fields_of(&list, ids));
    }
}

static void read_file_header(struct header *header, struct fields *file, struct load *load)
{
    uint64_t attr_size = fields_u64(file);
    struct section attrs = take_section(file), data = take_section(file);
    take_section(file);
    struct span bits = cursor_bytes(&file->cursor, FEATURE_BYTES), bytes = file->cursor.file;
    read_attrs(&header->attrs, fields_of(file, attrs), attr_size);
    header->records = cursor_at(&file->cursor, data.offset).rest;
    if (!fields_ok(file))
        return;
    header->is_folder = has_feature(bits, file->is_swapped, FEATURE_DIRECTORY);
    header->is_unfinished = !data.size;
    if (header->is_unfinished) {
        load_incomplete(load, NOWHERE, "'perf record' did not finish this recording");
        return;
    }
    header->records = span_first(header->records, (size_t)MIN(data.size, SIZE_MAX));
    if (!holds(bytes, data) || !read_features(header, file, bits, data.offset + data.size))
        load_incomplete(load, at_byte(bytes.size), "the recording is cut short");
}

bool header_read(struct header *header, struct span file, struct load *load)
{
    struct fields fields = {cursor_over(file, &load->error)};
    fields.is_swapped = fields_u64(&fields) != MAGIC;
    *header = (struct header){.is_swapped = fields.is_swapped};
    struct cursor size_field = fields.cursor;
    uint64_t size = fields_u64(&fields);
    header->is_pipe = size == PIPE_HEADER_BYTES;
    if (header->is_pipe)
        header->records = fields.cursor.rest;
    else if (size >= FILE_HEADER_BYTES && size <= UINT16_MAX)
        read_file_header(header, &fields, load);
    else
        cursor_fail(&size_field, "expected a header of %d or %d bytes, found one of %" PRIu64,
                    PIPE_HEADER_BYTES, FILE_HEADER_BYTES, size);
    return fields_ok(&fields);
}

void header_free(struct header *header)
{
    attrs_free(&header->attrs);
    for (size_t i = 0; i < ARRAY_LEN(header->texts); i++)
        free(header->texts[i]);
    for (size_t i = 0; i < header->build_ids.count; i++)
        free(header->build_ids.items[i]);
    array_free(&header->build_ids);
    string_table_free(&header->binaries);
}

/* The second field of an attr is its size. */
static void read_piped_attr(struct attrs *attrs, struct fields body)
{
    struct fields start = body;
    fields_u32(&start);
    struct fields attr = fields_take(&body, fields_u32(&start));
    if (fields_ok(&body))
        attrs_add(attrs, attr, body);
}

/* Old pipes name their tracepoints this way, by config. */
static void read_event_type(struct attrs *attrs, struct fields body)
{
    uint64_t config = fields_u64(&body);
    struct span name = fields_last_text(&body);
    for (uint32_t i = 0; i < attrs->list.count; i++)
        if (attrs->list.items[i].type == TYPE_TRACEPOINT && attrs->list.items[i].config == config)
            attrs_rename(attrs, i, name);
}

void header_update(struct header *header, const struct record *record, struct error *error)
{
    struct fields body = record_fields(record, header->is_swapped, error);
    if (record->type == RECORD_ATTR) {
        read_piped_attr(&header->attrs, body);
    } else if (record->type == RECORD_EVENT_TYPE) {
        read_event_type(&header->attrs, body);
    } else if (record->type == RECORD_BUILD_ID) {
        read_build_id(header, record->misc, body);
    } else if (record->type == RECORD_FEATURE) {
        uint64_t feature = fields_u64(&body);
        read_feature(header, feature, body);
    } else if (record->type == RECORD_EVENT_UPDATE && fields_u64(&body) == UPDATE_NAME) {
        uint32_t attr = attrs_find(&header->attrs, fields_u64(&body));
        attrs_rename(&header->attrs, attr, fields_last_text(&body));
    }
}

struct span header_build_id(struct header *header, struct span path)
{
    return span_of(*build_id_of(header, path));
}

void header_describe(const struct header *header, struct builder *builder)
{
    for (size_t i = 0; i < ARRAY_LEN(text_titles); i++)
        if (span_of(header->texts[i]).size)
            builder_detail(builder, ROOT_NODE,
                           &(struct detail_spec){span_of(text_titles[i]), DETAIL_SET,
                                                 span_of(header->texts[i])});
}
