/* Numbers, units and text. */
#include "model/base/number.h"
#include "model/base/text.h"
#include "model/filter/pattern.h"
#include "model/names.h"
#include "tests/unit/support.h"

static void assert_and_clear(struct buffer *text, const char *expected)
{
    ck_assert_str_eq(buffer_text(text), expected);
    buffer_free(text);
}

TEST(decimals_are_exact_and_round_to_nearest)
{
    static const struct {
        const char *text;
        int shift;
        int64_t value;
    } cases[] = {
        {"1700000000123456.789", 3, 1700000000123456789},
        {"5e-05", 9, 50000},
        {"-2.5", 0, -3},
        {"0.49", 0, 0},
        {".5", 0, 1},
        {"1e-40", 9, 0},
        {"9223372036854775807", 0, INT64_MAX},
    };
    int64_t value;
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        ck_assert(parse_decimal(span_of(cases[i].text), cases[i].shift, &value));
        ck_assert_int_eq(value, cases[i].value);
    }
    static const char *const bad[] = {
        "", ".", "nan", "0x1f", "1,5", "1e", "1e19", "9223372036854775807.5", "1 "};
    for (size_t i = 0; i < ARRAY_LEN(bad); i++)
        ck_assert_msg(!parse_decimal(span_of(bad[i]), 0, &value), "took '%s'", bad[i]);
}

TEST(amounts_read_well_and_fit_their_column)
{
    static const struct {
        amount value;
        enum unit unit;
        const char *readable, *compact;
    } cases[] = {
        {12400000000, UNIT_NANOSECONDS, "12.4 s", "12.4 s"},
        {999999, UNIT_NANOSECONDS, "1.00 ms", "1.00 ms"},
        {-999, UNIT_NANOSECONDS, "-999 ns", "-999 ns"},
        {1536, UNIT_BYTES, "1.50 KiB", "1.50 KiB"},
        {1010 * 1024, UNIT_BYTES, "0.99 MiB", "0.99 MiB"},
        {4100, UNIT_COUNT, "4,100", "4,100"},
        {334.618L, UNIT_COUNT, "334.618", "334.618"},
        {5000000030, UNIT_COUNT, "5,000,000,030", "5.00 G"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buffer text = {0};
        units_add_readable(&text, cases[i].value, cases[i].unit);
        assert_and_clear(&text, cases[i].readable);
        units_add_compact(&text, cases[i].value, cases[i].unit);
        assert_and_clear(&text, cases[i].compact);
    }
}

TEST(controls_and_invalid_bytes_are_spelled_out)
{
    struct buffer text = {0};
    text_add_safe(
        &text,
        SPAN("a\033[1m\0\xff\xc2\x9b\xe2\x80\xae\xe2\x80\xac r\xc3\xa9\xed\xa0\x80\xe4\xb8"));
    assert_and_clear(&text,
                     "a\\x1b[1m\\x00\\xff\\u009b\\u202e\\u202c r\xc3\xa9\\xed\\xa0\\x80\\xe4\\xb8");
}

TEST(text_is_cut_by_cells)
{
    struct span text = SPAN("\xe4\xb8\xad"
                            "e\xcc\x81"
                            "x"); /* a wide character, e with an accent, x */
    ck_assert_uint_eq(text_width(text), 4);
    ck_assert_uint_eq(text_head(text, 1).size, 0);
    ck_assert_uint_eq(text_head(text, 3).size, 6);
    ck_assert(span_equal(text_tail(text, 1), SPAN("x")));
    ck_assert(span_equal(text_tail(text, 3), SPAN("e\xcc\x81"
                                                  "x")));
}

TEST(a_function_is_picked_out_of_its_namesakes)
{
    const struct {
        struct function_spec function;
        const char *pattern;
    } cases[] = {
        {{SPAN("alone"), SPAN("a.js")}, "^alone$"},
        {{SPAN("f"), SPAN("src/a.js"), .line = 1}, "^f$@a\\.js"},
        {{SPAN("f"), SPAN("b.js"), .line = 1}, "^f$@b\\.js:1"},
        {{SPAN("f"), SPAN("b.js"), .line = 12}, "^f$@b\\.js:12:0:b\\.js:"},
        {{SPAN("f"), SPAN("b.js"), .line = 12, .discriminator = 7}, "^f$@b\\.js:12:7:b\\.js:"},
        {{SPAN("main"), .module = SPAN("main")}, "^main$@main"},
        {{SPAN("work"), .module = SPAN("main")}, "^work$"},
        {{SPAN("\xffz")}, "^\\x{ff}z$@"},
    };
    struct symbols *symbols = symbols_new();
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        symbols_intern_function(symbols, &cases[i].function);
    for (function_id id = 1; id <= ARRAY_LEN(cases); id++) {
        struct buffer pattern = {0};
        pattern_add_function(&pattern, symbols, id);
        ck_assert_str_eq(buffer_text(&pattern), cases[id - 1].pattern);
        bool *matches = pattern_match(buffer_text(&pattern), symbols, MATCH_FUNCTIONS, NULL,
                                      &(struct error){0});
        for (function_id other = 0; other <= ARRAY_LEN(cases); other++)
            ck_assert_int_eq(matches[other], other == id);
        free(matches);
        buffer_free(&pattern);
    }
    symbols_free(symbols);
}

TEST(an_exact_pattern_matches_only_its_name)
{
    struct profile *profile =
        load_text("operator[](a*);operator[](a*) const;operator[](aa);a\033b 1\n");
    for (node_id node = 1; node <= 4; node++) {
        function_id id = node_function(profile, node);
        struct buffer pattern = {0};
        pattern_add_exact(&pattern, symbols_function_spec(profile->symbols, id).name);
        bool *matches = pattern_match(buffer_text(&pattern), profile->symbols, MATCH_FUNCTIONS,
                                      NULL, &(struct error){0});
        for (function_id other = 0; other < profile->symbols->functions.count; other++)
            ck_assert_int_eq(matches[other], other == id);
        free(matches);
        buffer_free(&pattern);
    }
    profile_release(profile);
}

TEST(generated_suffixes_go_and_what_only_resembles_them_stays)
{
    static const char *const names[][2] = {
        {"parse.isra.0.constprop.12", "parse"},
        {"parse.part.3", "parse"},
        {"parse.cold.2", "parse.cold"},
        {"run_[j]", "run"},
        {"read_[k]", "read_[k]"},
        {"parse(int) [clone .llvm.123] [clone .cold]", "parse(int)"},
        {"App$$Lambda$7/1831932724.run", "App$$Lambda.run"},
        {"App$$Lambda/0x00007f3c.run", "App$$Lambda.run"},
        {"org.llvm.Compiler.add", "org.llvm.Compiler.add"},
        {"org.llvm.4j", "org.llvm.4j"},
        {"hash::h0123456789abcdef_fast", "hash::h0123456789abcdef_fast"},
        {"net/http/2", "net/http/2"},
    };
    struct namer namer = {0};
    struct buffer text = {0};
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        buffer_add(&text, name_stable(&namer, span_of(names[i][0])));
        assert_and_clear(&text, names[i][1]);
    }
    namer_free(&namer);
}

TEST(keys_keep_their_numbers_when_their_order_breaks)
{
    static const uint64_t keys[] = {UINT64_MAX - 1, UINT64_MAX, 0, 1, 7, 2, UINT64_MAX - 2};
    struct key_table table = {0};
    for (uint32_t count = 0; count < ARRAY_LEN(keys); count++) {
        for (uint32_t i = 0; i < ARRAY_LEN(keys); i++)
            ck_assert_uint_eq(key_table_find(&table, keys[i]), i < count ? i : NO_KEY);
        ck_assert_uint_eq(key_table_intern(&table, keys[count]), count);
        ck_assert_uint_eq(key_table_intern(&table, keys[count / 2]), count / 2);
    }
    key_table_free(&table);
}
