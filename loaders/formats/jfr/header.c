#include "loaders/formats/jfr/header.h"

#include <inttypes.h>

#include "loaders/input/cursor.h"
#include "model/base/number.h"

enum { NANOSECONDS_PER_SECOND = 1000000000, SUPPORTED_MAJOR = 2, FLAG_VARINTS = 1 };

static uint64_t read_u64(struct cursor *cursor)
{
    return __builtin_bswap64(cursor_u64(cursor));
}

static unsigned read_u16(struct cursor *cursor)
{
    return __builtin_bswap16(cursor_u16(cursor));
}

static bool refuse_version(const struct jfr_header *header, struct error *error)
{
    static const char *const writers[SUPPORTED_MAJOR] = {"Oracle's JDK 7 or 8", "JDK 9 or 10"};
    return error_at(error, at_byte(JFR_SIGNATURE.size),
                    "this is Flight Recorder format %u.%u, from %s; ncprof reads format 2, which "
                    "OpenJDK 8u262 and JDK 11 to 25 write",
                    header->major, header->minor,
                    header->major < SUPPORTED_MAJOR ? writers[header->major] : "an unknown JDK");
}

bool jfr_header_read(struct jfr_header *header, struct span bytes, struct error *error)
{
    if (!span_starts_with(JFR_SIGNATURE, span_first(bytes, JFR_SIGNATURE.size)))
        return error_at(error, at_byte(0), "expected a chunk, which starts with 'FLR'");
    if (bytes.size < JFR_HEADER_BYTES)
        return error_at(error, at_byte(bytes.size), "the file ends within the header of a chunk");
    struct cursor cursor = cursor_over(span_skip(bytes, JFR_SIGNATURE.size), error);
    header->major = read_u16(&cursor);
    header->minor = read_u16(&cursor);
    header->size = read_u64(&cursor);
    uint64_t checkpoint_offset = read_u64(&cursor);
    header->metadata_offset = read_u64(&cursor);
    header->start_time = (int64_t)read_u64(&cursor);
    header->duration = (int64_t)read_u64(&cursor);
    header->start_ticks = (int64_t)read_u64(&cursor);
    header->ticks_per_second = (int64_t)read_u64(&cursor);
    header->is_finished = cursor_u8(&cursor) == 0;
    cursor_u8(&cursor); /* padding */
    unsigned flags = read_u16(&cursor);

    if (header->major != SUPPORTED_MAJOR)
        return refuse_version(header, error);
    if (!checkpoint_offset || !header->metadata_offset)
        return error_at(
            error, at_byte(0),
            "this chunk has no metadata or constant pools: the JVM was killed, or is still "
            "recording");
    if (!(flags & FLAG_VARINTS))
        return error_at(error, at_byte(0),
                        "this chunk has fixed-width integers, which ncprof does not read");
    if (header->metadata_offset < JFR_HEADER_BYTES || header->metadata_offset >= header->size)
        return error_at(error, at_byte(0),
                        "a chunk of %" PRIu64 " bytes cannot have its metadata at offset %" PRIu64,
                        header->size, header->metadata_offset);
    if (header->ticks_per_second <= 0)
        return error_at(error, at_byte(0),
                        "this chunk has an invalid clock rate of %" PRId64 " ticks a second",
                        header->ticks_per_second);
    return true;
}

bool jfr_ticks_to_duration(const struct jfr_header *header, int64_t ticks, int64_t *duration)
{
    int64_t rate = header->ticks_per_second, rest = ticks % rate;
    int64_t fraction = scale_down(NANOSECONDS_PER_SECOND, (int64_t)magnitude(rest), rate);
    return !__builtin_mul_overflow(ticks / rate, NANOSECONDS_PER_SECOND, duration) &&
           !__builtin_add_overflow(*duration, rest < 0 ? -fraction : fraction, duration);
}

bool jfr_ticks_to_time(const struct jfr_header *header, int64_t ticks, int64_t *time)
{
    return !__builtin_sub_overflow(ticks, header->start_ticks, &ticks) &&
           jfr_ticks_to_duration(header, ticks, time) &&
           !__builtin_add_overflow(*time, header->start_time, time);
}
