#include "loaders/formats/memprof/segments.h"

#include "loaders/symbols/build_id.h"

enum { BUILD_ID_ROOM = 32, PAGE_BYTES = 4096 };

void segments_read(struct segments *segments, struct cursor section, bool has_build_ids)
{
    struct buffer build_id = {0};
    for (uint64_t left = cursor_u64(&section); left && cursor_ok(&section); left--) {
        struct segment segment = {.bias_is_exact = has_build_ids};
        segment.start = cursor_u64(&section);
        segment.end = cursor_u64(&section);
        uint64_t bias_or_file_offset = cursor_u64(&section);
        segment.bias = has_build_ids ? bias_or_file_offset : segment.start - bias_or_file_offset;
        size_t id_size = has_build_ids ? (size_t)cursor_u64(&section) : 0;
        build_id.size = 0;
        build_id_describe(span_first(cursor_bytes(&section, BUILD_ID_ROOM), id_size), &build_id);
        segment.build_id = arena_copy(&segments->texts, buffer_span(&build_id));
        range_index_add(&segments->ranges, segment.start, segment.end,
                        (uint32_t)segments->list.count);
        array_push(&segments->list, segment);
    }
    range_index_seal(&segments->ranges);
    buffer_free(&build_id);
}

static uint64_t page_start(uint64_t address)
{
    return address - address % PAGE_BYTES;
}

static uint64_t pages_size(uint64_t start, uint64_t end)
{
    return page_start(end + PAGE_BYTES - 1) - page_start(start);
}

/* With no build id to go by, the place and the size of the code have to agree. */
static bool has_layout_of(const struct segment *segment, const struct binary *binary)
{
    if (!binary->file->layout.segments.count)
        return false;
    const struct code_segment *code = binary->file->layout.segments.items;
    uint64_t place = segment->start - segment->bias;
    if (segment->bias_is_exact)
        return !binary->file->build_id.size && place == code->address &&
               segment->end - segment->start == code->size;
    if (pages_size(segment->start, segment->end) !=
        pages_size(code->address, code->address + code->size))
        return false;
    if (!binary->file->is_position_independent)
        return segment->start == page_start(code->address);
    return !code->in_file || place == page_start(code->file_offset);
}

static bool is_from_binary(const struct segment *segment, const struct binary *binary)
{
    return segment->build_id.size ? span_equal(segment->build_id, binary->file->build_id)
                                  : has_layout_of(segment, binary);
}

static bool assign(struct segment *segment, const struct binary *binary, struct error *error)
{
    const struct binary *previous = segment->binary;
    if (previous && !span_equal(previous->file->build_id, binary->file->build_id))
        return error_set(error,
                         "the profile has no build ids, and both %s and %s match it: give only one "
                         "with --binary",
                         previous->file->path, binary->file->path);
    if (!previous || !previous->file->has_debug_info)
        segment->binary = binary;
    return true;
}

static bool match_binary(struct segments *segments, const struct binary *binary,
                         struct error *error)
{
    for (size_t i = 0; i < segments->list.count; i++) {
        struct segment *segment = &segments->list.items[i];
        if (!is_from_binary(segment, binary))
            continue;
        if (!segment->build_id.size) /* a library further up may only look the same */
            return assign(segment, binary, error);
        assign(segment, binary, error);
    }
    return true;
}

static bool fail_mismatch(const struct segment *program, const struct binary *binary,
                          struct error *error)
{
    struct buffer reason = {0};
    if (program && program->build_id.size) {
        buffer_add_text(&reason,
                        binary->file->build_id.size ? "its build id is " : "it has no build id");
        buffer_add(&reason, binary->file->build_id);
        buffer_add_text(&reason, ", but the profiled program's was ");
        buffer_add(&reason, program->build_id);
    } else {
        buffer_add_text(&reason, "its code has a different address or size");
    }
    error_set(error, "%s is not the binary that was profiled: %s", binary->file->path,
              buffer_text(&reason));
    buffer_free(&reason);
    return false;
}

bool segments_match(struct segments *segments, const struct binaries *binaries, struct error *error)
{
    for (size_t i = 0; i < binaries->count; i++)
        if (!match_binary(segments, &binaries->items[i], error))
            return false;
    bool matched = !binaries->count;
    for (size_t i = 0; i < segments->list.count; i++) {
        struct segment *segment = &segments->list.items[i];
        if (!segment->binary)
            continue;
        if (!segment->binary->file->has_debug_info)
            return error_set(error,
                             "%s has no debug information: give its debug file with --binary",
                             segment->binary->file->path);
        if (!segment->bias_is_exact)
            segment->bias = segment->start -
                            page_start(segment->binary->file->layout.segments.items[0].address);
        matched = true;
    }
    return matched || fail_mismatch(segments->list.items, &binaries->items[0], error);
}

const struct segment *segments_find(const struct segments *segments, uint64_t address)
{
    uint32_t id = range_index_find(&segments->ranges, address);
    return id == NO_RANGE ? NULL : &segments->list.items[id];
}

void segments_free(struct segments *segments)
{
    array_free(&segments->list);
    range_index_free(&segments->ranges);
    arena_free(&segments->texts);
}
