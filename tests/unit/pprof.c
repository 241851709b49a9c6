#include "tests/unit/support.h"

/* The field numbers here are written out, so that they check those of the loader. */
enum text { NONE, SAMPLES, COUNT, CPU, MICROSECONDS, MAIN, HOST, INNER, FILE_C, LIBRARY, BYTES };
static const char *const texts[] = {"",     "samples", "count", "cpu", "microseconds",
                                    "main", "host",    "inner", "f.c", "/lib/libz.so",
                                    "bytes"};

static void add_varint(struct buffer *out, uint64_t value)
{
    for (; value > 127; value >>= 7)
        buffer_add_char(out, (char)(value | 128));
    buffer_add_char(out, (char)value);
}

static void add_bytes(struct buffer *out, uint64_t number, struct span bytes)
{
    add_varint(out, number << 3 | 2);
    add_varint(out, bytes.size);
    buffer_add(out, bytes);
}

/* Adds a message of varint fields, given as pairs of number and value up to a number 0. What
 * `nested` holds ends the message, and is freed. */
static void add_pairs(struct buffer *out, uint64_t number, struct buffer nested,
                      const int64_t *pairs)
{
    struct buffer body = {0};
    for (; pairs[0]; pairs += 2) {
        add_varint(&body, (uint64_t)pairs[0] << 3);
        add_varint(&body, (uint64_t)pairs[1]);
    }
    buffer_add(&body, buffer_span(&nested));
    add_bytes(out, number, buffer_span(&body));
    buffer_free(&body);
    buffer_free(&nested);
}

#define ADD_AROUND(out, number, nested, ...)                                                       \
    add_pairs(out, number, nested, (const int64_t[]){__VA_ARGS__, 0})
#define ADD(out, number, ...) ADD_AROUND(out, number, (struct buffer){0}, __VA_ARGS__)

/* Location 1 is main, 2 is inner inlined into host, 3 is main by another entry and at another line,
 * and 99 and 5 have no symbols. The sample types are samples and cpu. */
static struct buffer tables(void)
{
    struct buffer file = {0};
    ADD(&file, 1, 1, SAMPLES, 2, COUNT);
    ADD(&file, 1, 1, CPU, 2, MICROSECONDS);
    ADD(&file, 3, 1, 7, 2, 0x5000, 4, 0x100, 5, LIBRARY);
    ADD(&file, 5, 1, 1, 2, MAIN, 4, FILE_C, 5, 10);
    ADD(&file, 5, 1, 2, 2, HOST);
    ADD(&file, 5, 1, -3, 3, INNER);
    ADD(&file, 5, 1, 4, 2, MAIN, 4, FILE_C);
    struct buffer lines[3] = {0};
    ADD(&lines[0], 4, 1, 1, 2, 11);
    ADD(&lines[1], 4, 1, -3, 2, 5);
    ADD(&lines[1], 4, 1, 2, 2, 6);
    ADD(&lines[2], 4, 1, 4, 2, 12);
    for (int i = 0; i < 3; i++)
        ADD_AROUND(&file, 4, lines[i], 1, i + 1);
    ADD(&file, 4, 1, 99, 2, 7, 3, 0x5020);
    ADD(&file, 4, 1, 5, 3, 0xabc);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        add_bytes(&file, 6, span_of(texts[i]));
    return file;
}

static struct profile *load_and_free(struct buffer *file)
{
    struct error error = {0};
    struct profile *profile = load_bytes(buffer_span(file), NULL, &error);
    ck_assert_msg(profile != NULL, "%s", error.message);
    buffer_free(file);
    return profile;
}

TEST(every_line_is_a_frame_and_every_type_a_metric)
{
    struct buffer file = tables();
    ADD(&file, 2, 1, 2, 1, 1, 2, 3, 2, 30);
    add_bytes(&file, 2, SPAN("\x0a\x02\x02\x01\x12\x02\x01\x05")); /* the same stack, packed */
    ADD(&file, 2, 2, 2, 2, 7);
    struct profile *profile = load_and_free(&file);
    assert_tree(profile, "samples", "main=0(host=0(inner=4))");
    assert_tree(profile, "cpu", "main=0(host=0(inner=35000))");
    ck_assert_int_eq(function_cost(profile, "cpu", "[no frame]").self, 7000);
    ck_assert_uint_eq(profile->metrics.default_id, 1);
    ck_assert(profile_metric(profile, 1)->unit == UNIT_NANOSECONDS);
    ck_assert_int_eq(profile_metric(profile, 0)->sample_count[SIDE_NEW], 6);
    ck_assert_int_eq(profile_metric(profile, 1)->sample_count[SIDE_NEW], 6);
    profile_release(profile);
}

TEST(the_default_type_is_given_by_name)
{
    struct buffer file = tables();
    buffer_add(&file, SPAN("\x70\x01"));
    struct profile *profile = load_and_free(&file);
    ck_assert_str_eq(profile_metric(profile, profile->metrics.default_id)->name, "samples");
    profile_release(profile);
}

TEST(entries_of_one_name_and_file_are_one_function_with_lines_as_sites)
{
    struct buffer file = tables();
    ADD(&file, 2, 1, 1, 2, 1, 2, 1);
    ADD(&file, 2, 1, 3, 2, 1, 2, 1);
    struct profile *profile = load_and_free(&file);
    ck_assert_uint_eq(node_function(profile, 1), node_function(profile, 2));
    ck_assert_uint_eq(frame_function(profile->symbols, profile->stacks.nodes[2].frame)->line, 10);
    ck_assert_uint_eq(frame_line(profile->symbols, profile->stacks.nodes[1].frame), 11);
    ck_assert_uint_eq(frame_line(profile->symbols, profile->stacks.nodes[2].frame), 12);
    profile_release(profile);
}

TEST(a_location_without_symbols_is_named_after_its_mapping_or_address)
{
    struct buffer file = tables();
    ADD(&file, 2, 1, 5, 1, 99, 2, 1, 2, 1);
    struct profile *profile = load_and_free(&file);
    assert_tree(profile, "samples", "[libz.so]=0(0xabc=1)");
    ck_assert_uint_eq(symbols_site_spec(profile->symbols, profile->stacks.nodes[1].frame).offset,
                      0x120);
    profile_release(profile);
}

TEST(negative_values_stay_and_are_no_sample_count)
{
    struct buffer file = tables();
    ADD(&file, 2, 1, 1, 2, 9, 2, 1);
    ADD(&file, 2, 1, 99, 2, -4, 2, -2);
    struct profile *profile = load_and_free(&file);
    assert_tree(profile, "cpu", "main=1000 [libz.so]=-2000");
    ck_assert_int_eq(profile_metric(profile, 0)->sample_count[SIDE_NEW], 0);
    profile_release(profile);
}

TEST(types_of_one_name_are_not_added_together)
{
    struct buffer file = tables();
    ADD(&file, 1, 1, CPU, 2, BYTES);
    ADD(&file, 2, 1, 1, 2, 1, 2, 2, 2, 3);
    struct profile *profile = load_and_free(&file);
    ck_assert_int_eq(grand_total(profile, "cpu"), 2000);
    ck_assert_int_eq(grand_total(profile, "cpu-2"), 3);
    profile_release(profile);
}

TEST(labels_become_details_and_do_not_change_the_tree)
{
    struct buffer file = tables();
    for (int i = 0; i < 2; i++) {
        struct buffer labels = {0};
        ADD(&labels, 3, 1, HOST, 2, MAIN + i);
        ADD(&labels, 3, 1, BYTES, 3, i ? 16 : 64);
        ADD_AROUND(&file, 2, labels, 1, 1, 2, 1, 2, 1);
    }
    struct profile *profile = load_and_free(&file);
    assert_tree(profile, "samples", "main=2");
    struct detail_range details = details_of(&profile->details, 1);
    struct buffer text = {0};
    for (size_t i = 0; i < details.count; i++) {
        buffer_printf(&text, "|%s=", symbols_string(profile->symbols, details.items[i].key).data);
        detail_describe(&details.items[i], profile->symbols, &text);
    }
    ck_assert_str_eq(buffer_text(&text), "|host=main|bytes (min)=16 B|bytes (max)=64 B|host=host");
    buffer_free(&text);
    profile_release(profile);
}

TEST(damage_is_an_error_with_its_offset)
{
    static const struct {
        const char *bytes, *message;
    } cases[] = {
        {"\x12\x06\x08\x08\x10\x01\x10\x01", "there is no location 8"},
        {"\x12\x02\x10\x01", "each of the 2 sample types, found 1"},
        {"\x12\x0c\x10\x01\x10\xff\xff\xff\xff\xff\xff\xff\xff\x7f", "overflows"},
        {"\x22\x02\x08\x01", "two locations have the id 1"},
        {"\x22\x04\x08\x09\x10\x03", "there is no mapping 3"},
        {"\x22\x06\x08\x09\x22\x02\x08\x09", "there is no function 9"},
        {"\x2a\x04\x08\x09\x10\x40", "string 64 is outside the table of 11"},
        {"\x48\x01\x48\x02", "a second profile"},
        {"\x12\x7f\x01", "expected 127 more bytes, found 1"},
        {"\x10\x01", "expected wire type 2 for field 2, found 0"},
        {"\x0b", "the unknown wire type 3"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buffer file = tables();
        buffer_add_text(&file, cases[i].bytes);
        assert_refused(buffer_span(&file), cases[i].message);
        assert_refused(buffer_span(&file), ": byte ");
        buffer_free(&file);
    }
}

TEST(recorded_files_give_what_pprof_says)
{
    const char *names[] = {"pprof/go-cpu.pb.gz", "pprof/go-cpu-unpacked.pb"};
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        struct profile *profile = load_data(names[i]);
        ck_assert_int_eq(grand_total(profile, "cpu"), 610000000);
        ck_assert_int_eq(function_cost(profile, "cpu", "main.mix").self, 80000000);
        ck_assert_int_eq(function_cost(profile, "cpu", "main.mix").total, 260000000);
        profile_release(profile);
    }
    struct profile *heap = load_data("pprof/go-heap.pb.gz");
    ck_assert_int_eq(function_cost(heap, "inuse_space", "main.fillCache").self, 489728);
    profile_release(heap);
}

TEST(a_profile_without_samples_or_symbols_says_so)
{
    struct profile *empty = load_data("pprof/go-cpu-empty.pb.gz");
    struct profile *bare = load_data("pprof/go-cpu-no-symbols.pb.gz");
    ck_assert_ptr_nonnull(strstr(empty->origin->warnings.items[0], "no samples"));
    ck_assert_ptr_nonnull(strstr(bare->origin->warnings.items[0], "which was not found"));
    profile_release(bare);
    profile_release(empty);
}

TEST(prefixes_are_safe)
{
    assert_prefixes_are_safe("pprof/go-cpu.pb.gz", SIZE_MAX);
    assert_prefixes_are_safe("pprof/go-cpu-unpacked.pb", 0);
}

TEST(any_number_of_threads_gives_the_same_tree)
{
    struct buffer file = tables();
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        int64_t leaf = 1 + random_below(&seed, 3), caller = 1 + random_below(&seed, 3);
        ADD(&file, 2, 1, leaf, 1, caller, 2, 1, 2, i);
    }
    struct profile *profile = load_on_any_threads(buffer_span(&file));
    ck_assert_int_eq(grand_total(profile, "cpu"), INT64_C(19999) * 10000 * 1000);
    profile_release(profile);
    buffer_free(&file);
}

#ifdef WITH_SYMBOLS
/* By `addr2line -i`, 0x1258 is in pick_stone, which is inlined into clean_again. */
TEST(a_location_without_lines_is_named_from_its_binary_if_the_build_id_fits)
{
    const char *const build_ids[] = {"7c7efea21069222f88ccc2aec06302eaf93ea6bd", "0123456789"};
    const char *const trees[] = {"clean_again=0(pick_stone=3)", "[app]=3"};
    for (size_t i = 0; i < ARRAY_LEN(build_ids); i++) {
        struct buffer file = {0};
        ADD(&file, 1, 1, 1, 2, 2);
        ADD(&file, 3, 1, 1, 2, 0x71000, 3, 0x72000, 4, 0x1000, 5, 3, 6, 4);
        ADD(&file, 4, 1, 1, 2, 1, 3, 0x70000 + 0x1258);
        ADD(&file, 2, 1, 1, 2, 3);
        const char *const strings[] = {"", "samples", "count", "/no/app", build_ids[i]};
        for (size_t j = 0; j < ARRAY_LEN(strings); j++)
            add_bytes(&file, 6, span_of(strings[j]));
        const char *binary = TEST_DATA "/perf-data/symfs/tmp/app/sieve-inline";
        struct profile *profile = load_bytes(
            buffer_span(&file), &(struct load_options){.binaries = &binary, .binary_count = 1},
            &(struct error){0});
        assert_tree(profile, "samples", trees[i]);
        profile_release(profile);
        buffer_free(&file);
    }
}
#endif
