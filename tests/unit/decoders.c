#define ZLIB_CONST
#include <zlib.h>

#include "loaders/input/input.h"
#include "tests/unit/support.h"

/* Gives its bytes a few at a time, as a pipe may. */
struct trickle {
    struct source source;
    struct span rest;
    size_t step;
};

static size_t read_trickle(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    (void)end;
    struct trickle *trickle = (struct trickle *)source;
    size = MIN(MIN(size, trickle->step), trickle->rest.size);
    memcpy(buffer, trickle->rest.data, size);
    trickle->rest = span_skip(trickle->rest, size);
    return size;
}

static void close_trickle(struct source *source)
{
    (void)source;
}

/* With every part that a header can have. */
static void add_member(struct buffer *out, struct span text)
{
    enum { GZIP_WINDOW_BITS = 15 + 16, ROOM = 1000 };
    Bytef extra[] = "AB\2\0xy", name[] = "profile.folded", comment[] = "a comment";
    gz_header header = {
        .extra = extra, .extra_len = 6, .name = name, .comment = comment, .hcrc = 1};
    z_stream stream = {(const Bytef *)text.data, (uInt)text.size,
                       .next_out = (Bytef *)buffer_room(out, ROOM), .avail_out = ROOM};
    deflateInit2(&stream, 6, Z_DEFLATED, GZIP_WINDOW_BITS, 8, Z_DEFAULT_STRATEGY);
    deflateSetHeader(&stream, &header);
    ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    out->size += ROOM - stream.avail_out;
    deflateEnd(&stream);
}

/* Returns whether the input ended well. */
static bool decode(struct span bytes, size_t step, struct buffer *text)
{
    struct trickle trickle = {{read_trickle, close_trickle}, bytes, step};
    struct input *input = input_from_source(&trickle.source, NULL);
    text->size = 0;
    buffer_add(text, input_peek_all(input));
    bool is_whole = !input_broke_off(input);
    input_close(input);
    return is_whole;
}

TEST(gzip_members_may_arrive_in_pieces_of_any_size)
{
    struct buffer packed = {0}, text = {0};
    add_member(&packed, SPAN("main;parse 30\nmain;parse 30\n"));
    add_member(&packed, SPAN(""));
    add_member(&packed, SPAN("main;draw 10\n"));
    for (size_t step = 1; step <= packed.size; step++) {
        ck_assert_msg(decode(buffer_span(&packed), step, &text), "in steps of %zu", step);
        ck_assert_str_eq(buffer_text(&text), "main;parse 30\nmain;parse 30\nmain;draw 10\n");
    }
    buffer_free(&packed);
    buffer_free(&text);
}

TEST(a_gzip_file_that_is_cut_or_changed_never_passes_for_whole)
{
    struct buffer packed = {0}, text = {0};
    add_member(&packed, SPAN("main;parse 30\nmain;parse 30\n"));
    for (size_t at = 2; at < packed.size; at++) {
        ck_assert_msg(!decode(span_first(buffer_span(&packed), at), SIZE_MAX, &text), "cut at %zu",
                      at);
        packed.data[at] ^= 1;
        ck_assert_msg(!decode(buffer_span(&packed), SIZE_MAX, &text), "changed at %zu", at);
        packed.data[at] ^= 1;
    }
    buffer_free(&packed);
    buffer_free(&text);
}
