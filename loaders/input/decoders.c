/* Sources that undo gzip, zstd and UTF-16. */
#include <errno.h>
#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "loaders/input/source.h"
#include "model/base/memory.h"

enum { ENCODED_BYTES = 128 << 10, ZSTD_LARGEST_WINDOW_LOG = 31 };

struct decoder;

/* ISA-L 2.30 loses its place in a header that comes in two pieces, unless we keep that for it. */
struct gzip_member {
    struct isal_gzip_header header;
    bool is_past_header;
    struct inflate_state state;
};

struct codec {
    const char *name;
    /* Decodes some of `pending` and returns how many bytes that gave. May set `fault`. */
    size_t (*step)(struct decoder *decoder, char *buffer, size_t size);
    void (*release)(struct decoder *decoder);
};

struct decoder {
    struct source source;
    const struct codec *codec;
    struct source *encoded;
    struct span pending;
    uint64_t encoded_size; /* read so far */
    bool unfinished;       /* the input may not end here */
    const char *fault;
    union {
        struct gzip_member *gzip;
        ZSTD_DStream *zstd;
        iconv_t utf16;
    };
    char storage[ENCODED_BYTES];
};

static bool refill(struct decoder *decoder, struct source_end *end)
{
    size_t kept = decoder->pending.size;
    memmove(decoder->storage, decoder->pending.data, kept);
    size_t got = decoder->encoded->read(decoder->encoded, decoder->storage + kept,
                                        ENCODED_BYTES - kept, end);
    decoder->pending = (struct span){decoder->storage, kept + got};
    decoder->encoded_size += got;
    return got > 0;
}

static size_t read_decoded(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    struct decoder *decoder = (struct decoder *)source;
    while (!decoder->fault) {
        size_t before = decoder->pending.size;
        size_t made = decoder->codec->step(decoder, buffer, size);
        if (made)
            return made;
        if (decoder->fault || decoder->pending.size < before || refill(decoder, end))
            continue;
        if (error_is_set(&end->error) || !(decoder->unfinished || decoder->pending.size))
            return 0;
        decoder->fault = "it is cut short";
    }
    end->only_damaged = true;
    return error_at(&end->error, at_byte(decoder->encoded_size - decoder->pending.size),
                    "the %s data is damaged: %s", decoder->codec->name, decoder->fault);
}

static void close_decoder(struct source *source)
{
    struct decoder *decoder = (struct decoder *)source;
    decoder->codec->release(decoder);
    decoder->encoded->close(decoder->encoded);
    free(decoder);
}

static struct decoder *decoder_new(const struct codec *codec, struct source *encoded)
{
    struct decoder *decoder = xcalloc(1, sizeof *decoder);
    decoder->source = (struct source){read_decoded, close_decoder};
    decoder->codec = codec;
    decoder->encoded = encoded;
    decoder->pending.data = decoder->storage;
    return decoder;
}

static void start_gzip_member(struct gzip_member *member)
{
    member->header = (struct isal_gzip_header){0};
    member->is_past_header = false;
    isal_inflate_init(&member->state);
    member->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
}

static size_t step_gzip(struct decoder *decoder, char *buffer, size_t size)
{
    struct gzip_member *member = decoder->gzip;
    struct inflate_state *state = &member->state;
    if (!decoder->unfinished) {
        /* Another member may follow, or the zeros that pad a block. */
        while (span_take_prefix(&decoder->pending, SPAN("\0"))) {
        }
        if (!decoder->pending.size)
            return 0;
        start_gzip_member(member);
    }
    uint32_t room = (uint32_t)MIN(size, UINT32_MAX);
    state->next_in = (uint8_t *)decoder->storage + (decoder->pending.data - decoder->storage);
    state->avail_in = (uint32_t)decoder->pending.size;
    state->next_out = (uint8_t *)buffer;
    state->avail_out = room;
    int result =
        member->is_past_header ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &member->header);
    member->is_past_header = result == ISAL_DECOMP_OK;
    if (member->is_past_header)
        result = isal_inflate(state);
    decoder->pending = (struct span){(const char *)state->next_in, state->avail_in};
    decoder->unfinished = state->block_state != ISAL_BLOCK_FINISH;
    if (result < 0)
        decoder->fault = !member->is_past_header             ? "a header is invalid"
                         : result == ISAL_INCORRECT_CHECKSUM ? "its checksum is wrong"
                                                             : "a block is invalid";
    return room - state->avail_out;
}

static void release_gzip(struct decoder *decoder)
{
    free(decoder->gzip);
}

static struct source *open_gzip(struct source *encoded)
{
    static const struct codec codec = {"gzip", step_gzip, release_gzip};
    struct decoder *decoder = decoder_new(&codec, encoded);
    decoder->gzip = xmalloc(1, sizeof *decoder->gzip);
    return &decoder->source;
}

static size_t step_zstd(struct decoder *decoder, char *buffer, size_t size)
{
    if (!decoder->unfinished && !decoder->pending.size)
        return 0;
    ZSTD_inBuffer in = {decoder->pending.data, decoder->pending.size, 0};
    ZSTD_outBuffer out = {buffer, size, 0};
    size_t result = ZSTD_decompressStream(decoder->zstd, &out, &in);
    decoder->pending = span_skip(decoder->pending, in.pos);
    decoder->unfinished = result != 0;
    if (ZSTD_isError(result))
        decoder->fault = ZSTD_getErrorName(result);
    return out.pos;
}

static void release_zstd(struct decoder *decoder)
{
    ZSTD_freeDStream(decoder->zstd);
}

static struct source *open_zstd(struct source *encoded)
{
    static const struct codec codec = {"zstd", step_zstd, release_zstd};
    struct decoder *decoder = decoder_new(&codec, encoded);
    decoder->zstd = ZSTD_createDStream();
    if (!decoder->zstd)
        out_of_memory();
    ZSTD_DCtx_setParameter(decoder->zstd, ZSTD_d_windowLogMax, ZSTD_LARGEST_WINDOW_LOG);
    return &decoder->source;
}

static size_t step_utf16(struct decoder *decoder, char *buffer, size_t size)
{
    if (!decoder->pending.size)
        return 0;
    char *in = decoder->storage + (decoder->pending.data - decoder->storage);
    size_t room = size;
    if (iconv(decoder->utf16, &in, &decoder->pending.size, &buffer, &room) == (size_t)-1 &&
        errno == EILSEQ)
        decoder->fault = "half of a surrogate pair";
    decoder->pending.data = in;
    return size - room;
}

static void release_utf16(struct decoder *decoder)
{
    iconv_close(decoder->utf16);
}

static struct source *open_utf16(struct source *encoded)
{
    static const struct codec codec = {"UTF-16", step_utf16, release_utf16};
    struct decoder *decoder = decoder_new(&codec, encoded);
    decoder->utf16 = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder->utf16 == -1)
        fatal("this system's iconv cannot read UTF-16");
    return &decoder->source;
}

static bool is_zstd(struct span head)
{
    bool skippable_frame = head.size >= 4 && (head.data[0] & 0xf0) == 0x50 &&
                           span_starts_with(span_skip(head, 1), SPAN("\x2a\x4d\x18"));
    return skippable_frame || span_starts_with(head, SPAN("\x28\xb5\x2f\xfd"));
}

source_decoder *source_decoder_for(struct span head)
{
    if (span_starts_with(head, SPAN("\x1f\x8b")))
        return open_gzip;
    if (is_zstd(head))
        return open_zstd;
    if (span_starts_with(head, SPAN("\xff\xfe")) || span_starts_with(head, SPAN("\xfe\xff")))
        return open_utf16;
    return NULL;
}
