#include "tui/output/encoder.h"

#include <isa-l/igzip_lib.h>
#include <strings.h>
#include <zstd.h>

#include "model/base/memory.h"

enum { STEP_BYTES = 64 << 10 };

struct encoder {
    ZSTD_CCtx *zstd; /* NULL for gzip */
    struct isal_zstream gzip;
    uint8_t gzip_tables[ISAL_DEF_LVL1_DEFAULT];
};

bool path_take_extension(struct span *path, struct span extension)
{
    if (path->size < extension.size ||
        strncasecmp(span_end(*path) - extension.size, extension.data, extension.size) != 0)
        return false;
    path->size -= extension.size;
    return true;
}

enum compression compression_take_extension(struct span *path)
{
    return path_take_extension(path, SPAN(".gz"))    ? COMPRESSION_GZIP
           : path_take_extension(path, SPAN(".zst")) ? COMPRESSION_ZSTD
                                                     : COMPRESSION_NONE;
}

struct encoder *encoder_new(enum compression compression)
{
    if (compression == COMPRESSION_NONE)
        return NULL;
    struct encoder *encoder = xcalloc(1, sizeof *encoder);
    if (compression == COMPRESSION_ZSTD) {
        encoder->zstd = ZSTD_createCCtx();
        if (!encoder->zstd)
            out_of_memory();
        ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_checksumFlag, 1);
        return encoder;
    }
    isal_deflate_init(&encoder->gzip);
    encoder->gzip.gzip_flag = IGZIP_GZIP;
    encoder->gzip.level = 1;
    encoder->gzip.level_buf = encoder->gzip_tables;
    encoder->gzip.level_buf_size = sizeof encoder->gzip_tables;
    return encoder;
}

void encoder_free(struct encoder *encoder)
{
    if (encoder)
        ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
}

static void add_to_gzip(struct isal_zstream *gzip, struct span bytes, bool is_last,
                        struct buffer *out)
{
    do {
        struct span step = span_first(bytes, STEP_BYTES);
        gzip->next_in = (uint8_t *)step.data;
        gzip->avail_in = (uint32_t)step.size;
        gzip->next_out = (uint8_t *)buffer_room(out, STEP_BYTES);
        gzip->avail_out = STEP_BYTES;
        gzip->end_of_stream = is_last && step.size == bytes.size;
        isal_deflate(gzip);
        out->size += STEP_BYTES - gzip->avail_out;
        bytes = span_skip(bytes, step.size - gzip->avail_in);
    } while (bytes.size || (is_last && gzip->internal_state.state != ZSTATE_END));
}

static void add_to_zstd(ZSTD_CCtx *zstd, struct span bytes, bool is_last, struct buffer *out)
{
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    size_t left;
    do {
        ZSTD_outBuffer room = {buffer_room(out, STEP_BYTES), STEP_BYTES, 0};
        left = ZSTD_compressStream2(zstd, &room, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left))
            out_of_memory();
        out->size += room.pos;
    } while (is_last ? left > 0 : in.pos < in.size);
}

void encoder_add(struct encoder *encoder, struct span bytes, bool is_last, struct buffer *out)
{
    if (encoder->zstd)
        add_to_zstd(encoder->zstd, bytes, is_last, out);
    else
        add_to_gzip(&encoder->gzip, bytes, is_last, out);
}
