/* Decoding maps. tests/cli/source_maps.sh finds and applies them. */
#include "loaders/source_maps/base64.h"
#include "loaders/source_maps/link.h"
#include "loaders/source_maps/map.h"
#include "loaders/source_maps/url.h"
#include "tests/unit/json_support.h"

#define MAP(mappings)                                                                              \
    "{'version':3,'sources':['a.ts',null],'names':['f','g'],'mappings':'" mappings "'}"
#define SECTION(line, column, map)                                                                 \
    "{'offset':{'line':" #line ",'column':" #column "},'map':" map "}"

static struct source_map *parse(const char *json, struct error *error)
{
    struct buffer text = {0};
    buffer_add_text(&text, json);
    struct source_map *map = source_map_parse(with_json_quotes(&text), "/p/dist/a.js.map", error);
    buffer_free(&text);
    return map;
}

/* Expects "FILE:LINE:COLUMN NAME", counted from 0, or "" for no source. */
static void assert_found(const char *json, uint32_t line, uint32_t column, const char *expected)
{
    struct error error = {0};
    struct source_map *map = parse(json, &error);
    ck_assert_msg(map != NULL, "%s", error.message);
    const struct segment *segment = source_map_find(map, (struct text_place){line, column});
    struct buffer found = {0};
    if (segment)
        buffer_printf(&found, "%s:%u:%u %.*s", map->sources.items[segment->source].path,
                      segment->original.line, segment->original.column,
                      SPAN_ARG(source_map_name(map, segment)));
    ck_assert_str_eq(buffer_text(&found), expected);
    buffer_free(&found);
    source_map_free(map);
}

static void assert_damaged(const char *json, const char *expected)
{
    struct error error = {0};
    ck_assert_msg(!parse(json, &error), "parsed %s", json);
    ck_assert_msg(strstr(error.message, expected), "expected '%s' in '%s'", expected,
                  error.message);
}

TEST(numbers_have_five_bits_a_digit_and_their_sign_lowest)
{
    struct span text = SPAN("DgB+/////DA");
    const int64_t expected[] = {-1, 16, INT32_MAX, 0};
    int64_t number;
    for (size_t i = 0; i < ARRAY_LEN(expected); i++) {
        ck_assert(base64_take_number(&text, &number));
        ck_assert_int_eq(number, expected[i]);
    }
    ck_assert(!base64_take_number(&SPAN("ggggggE"), &number));
    ck_assert(!base64_take_number(&SPAN("g"), &number));
}

TEST(fields_add_up_and_only_the_column_restarts)
{
    const char *map = MAP("EAAAA,ICAA,EDCGC,E;;CACDD");
    assert_found(map, 0, 1, "");
    assert_found(map, 0, 5, "/p/dist/a.ts:0:0 f");
    assert_found(map, 0, 6, ""); /* the source is null */
    assert_found(map, 0, 9, "/p/dist/a.ts:1:3 g");
    assert_found(map, 0, 10, "");
    assert_found(map, 1, 5, "");
    assert_found(map, 2, 1, "/p/dist/a.ts:2:2 f");
    assert_found(map, 3, 1, "");
}

TEST(the_segments_of_a_line_may_be_out_of_order)
{
    assert_found(MAP("UAAA,TACA"), 0, 4, "/p/dist/a.ts:1:0 ");
    assert_found(MAP("UAAA,TACA"), 0, 10, "/p/dist/a.ts:0:0 ");
}

TEST(a_section_shifts_the_columns_of_its_first_line_only)
{
    const char *map = "{'version':3,'sections':[" SECTION(0, 0, MAP("AAAA,oBAKA")) "," SECTION(
        0, 10, MAP("EACAC;CACA")) "]}";
    assert_found(map, 0, 9, "/p/dist/a.ts:0:0 ");
    assert_found(map, 0, 11, "");
    assert_found(map, 0, 25, "/p/dist/a.ts:1:0 g");
    assert_found(map, 1, 1, "/p/dist/a.ts:2:0 ");
}

TEST(sources_are_resolved_against_the_root_and_the_folder)
{
    assert_found("{'version':3,'sourceRoot':'../src','sources':['./b%20c.ts'],'mappings':'AAAA'}",
                 0, 0, "/p/src/b c.ts:0:0 ");
    assert_found("{'version':3,'sourceRoot':'webpack://app/','sources':['./b'],'mappings':'AAAA'}",
                 0, 0, "webpack://app/./b:0:0 ");
    char *path = url_resolve(SPAN("../../../x/../y"), "/p/a.map");
    ck_assert_str_eq(path, "/y");
    free(path);
}

TEST(damage_is_named)
{
    assert_damaged(MAP("AAAA,AA"), "character 6 of 'mappings' must have 1, 4 or 5 valid numbers");
    assert_damaged(MAP("AAAAAA"), "must have 1, 4 or 5 valid numbers");
    assert_damaged(MAP("AA*A"), "must have 1, 4 or 5 valid numbers");
    assert_damaged(MAP("AADA"), "1, 4 or 5 valid numbers");
    assert_damaged(MAP("AEAA"), "a source that is not listed");
    assert_damaged(MAP("AAAAE"), "a name that is not listed");
    assert_damaged("{'version':2,'mappings':''}", "version 3");
    assert_damaged("{'version':3}", "'mappings'");
    assert_damaged("{'version':3,'sections':[{'map':" MAP("") "}]}", "'offset'");
    assert_damaged(
        "{'version':3,'sections':[" SECTION(1, 0, MAP("")) "," SECTION(0, 0, MAP("")) "]}",
        "order");
    assert_damaged("<html>", "JSON object");
}

TEST(the_last_real_comment_is_the_link)
{
    ck_assert(span_equal(link_find(SPAN("//# sourceMappingURL=a\nf()//@ sourceMappingURL=b \r\n"
                                        "s = '//# sourceMappingURL=' + c\n")),
                         SPAN("b")));
    ck_assert(!link_find(SPAN("let sourceMappingURL=a")).size);
    struct buffer text = {0};
    ck_assert(link_decode_data(SPAN("data:application/json;base64,e30="), &text, NULL));
    ck_assert(link_decode_data(SPAN("data:,%7Bx"), &text, NULL));
    ck_assert_str_eq(buffer_text(&text), "{}{x");
    buffer_free(&text);
}

TEST(no_cut_map_is_taken_and_no_changed_byte_does_harm)
{
    struct buffer text = read_data("source-maps/hermes/release.map");
    struct error error;
    for (size_t size = 0; text.data + size <= span_find_last(buffer_span(&text), '}'); size++)
        if (source_map_parse(span_first(buffer_span(&text), size), "/a.map", &error))
            ck_abort_msg("%zu bytes passed for a map", size);
    for (size_t at = 0; at < text.size; at++) {
        char original = text.data[at];
        for (const char *byte = "\"[]{},;/9\\"; *byte; byte++) {
            text.data[at] = *byte;
            source_map_free(source_map_parse(buffer_span(&text), "/a.map", &error));
        }
        text.data[at] = original;
    }
    buffer_free(&text);
}
