#include <isa-l/crc.h>

#include "loaders/input/input.h"
#include "tests/unit/support.h"
#include "tui/output/encoder.h"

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

/* Its header has every optional part: an extra field, a name, a comment and a checksum. */
static void add_member(struct buffer *out, struct span text)
{
    enum { PLAIN_HEADER_SIZE = 10 };
    struct span header = SPAN("\x1f\x8b\x08\x1e\0\0\0\0\0\3"
                              "\6\0AB\2\0xy"
                              "profile.folded\0a comment\0");
    uint32_t sum = crc32_gzip_refl(0, (const unsigned char *)header.data, header.size);
    buffer_add(out, header);
    buffer_add(out, (struct span){(char[]){(char)sum, (char)(sum >> 8)}, 2});
    struct buffer plain = {0};
    struct encoder *encoder = encoder_new(COMPRESSION_GZIP);
    encoder_add(encoder, text, true, &plain);
    encoder_free(encoder);
    buffer_add(out, span_skip(buffer_span(&plain), PLAIN_HEADER_SIZE));
    buffer_free(&plain);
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
