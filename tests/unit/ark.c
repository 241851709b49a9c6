#include "tests/unit/support.h"

/* The totals are those of the data that the writers of these files were given. */
static const struct sample {
    const char *file, *version;
    int64_t total;
    const char *container;
    int64_t container_total;
} samples[] = {
    {"ark/v01-flat.ap", "0.0.0.1, flat", 6063, "com.example.shop/entry/ets/pages/Index", 3220},
    {"ark/v01-sectioned.ap", "0.0.0.1, sectioned", 4872,
     "com.example.shop/entry/ets/model/PriceTable", 2793},
    {"ark/v02.ap", "0.0.0.2", 2702, "com.example.shop/library/ets/common/Logger", 1486},
    {"ark/v04.ap", "0.0.0.4", 7409, "com.example.shop/entry/ets/pages/Index", 3270},
    {"ark/v06.ap", "0.0.0.6", 23291, "com.example.shop/library/ets/common/Logger", 8118},
    {"ark/v09.ap", "0.0.0.9", 18805, "com.example.shop/entry/ets/pages/Index", 8180},
    {"ark/v10.ap", "0.0.0.10", 8348, "_GLOBAL::func_main_0", 5451},
    {"ark/v11.ap", "0.0.0.11", 5226, "/system/etc/abc/framework/stateMgmt.abc", 6},
    {"ark/v12-narrow.ap", "0.0.0.12", 266, "/system/etc/abc/framework/stateMgmt.abc", 66},
    {"ark/v12-4.1.ap", "0.0.0.12", 193, "com.example.shop/entry/ets/pages/Index", 66},
    {"ark/v13.ap", "0.0.0.13", 147, "/system/etc/abc/framework/stateMgmt.abc", 3},
    {"ark/v14.ap", "0.0.0.14", 172, "/data/storage/el1/bundle/library/ets/modules.abc", 30},
    {"ark/v16.ap", "0.0.0.16", 224, "&library/src/main/ets/common/Logger&", 83},
    {"ark/text-noname.aprof", "headerless text", 11910, "com.example.shop/entry/ets/pages/Cart",
     3771},
    {"ark/text-name.aprof", "headerless text", 3549, "_GLOBAL::func_main_0", 2269},
    {"ark/text-mode.aprof", "headerless text", 8266, "com.example.shop/entry/ets/pages/Index",
     3902},
    {"ark/dump-v01-sectioned.txt", "0.0.0.1, profdump list", 4872, "a/b, c", 61},
    {"ark/dump-v02.txt", "0.0.0.2, profdump list", 2702, "a/b, c", 49},
    {"ark/dump-v09.txt", "0.0.0.9, profdump list", 18805, "applyDiscount", 3078},
    {"ark/dump-v15.txt", "0.0.0.15, profdump list", 267, "&entry/src/main/ets/pages/Index&", 81},
    {"ark/dump-v16.txt", "0.0.0.16, profdump report", 224, "&library/src/main/ets/common/Logger&",
     83},
};

TEST(every_version_and_form_gives_its_known_counts)
{
    for (const struct sample *sample = samples; sample < samples + ARRAY_LEN(samples); sample++) {
        struct profile *profile = load_data(sample->file);
        ck_assert_str_eq(profile->origin->format, "ark");
        ck_assert_str_eq(profile->origin->version, sample->version);
        ck_assert_msg(!profile->origin->incomplete, "%s", profile->origin->incomplete);
        ck_assert(profile->origin->containment);
        ck_assert_int_eq(grand_total(profile, "count"), sample->total);
        ck_assert_int_eq(function_cost(profile, "count", sample->container).total,
                         sample->container_total);
        profile_release(profile);
    }
}

TEST(no_prefix_of_a_binary_file_passes_for_whole)
{
    assert_prefixes_are_safe("ark/v01-flat.ap", SIZE_MAX);
    assert_prefixes_are_safe("ark/v02.ap", SIZE_MAX);
    assert_prefixes_are_safe("ark/v12-4.1.ap", SIZE_MAX);
}

TEST(no_prefix_of_a_text_crashes)
{
    assert_prefixes_are_safe("ark/text-mode.aprof", 0);
    assert_prefixes_are_safe("ark/dump-v09.txt", 0);
}

static struct profile *load_damaged(struct span bytes, const char *reason)
{
    struct error error = {0};
    struct profile *profile = load_bytes(bytes, NULL, &error);
    ck_assert_msg(profile != NULL, "%s", error.message);
    const char *found = profile->origin->incomplete;
    ck_assert_msg(found && strstr(found, reason), "expected '%s' in '%s'", reason, found);
    return profile;
}

TEST(no_changed_byte_gets_past_the_checksum)
{
    struct buffer file = read_data("ark/v11.ap");
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= 0x10;
        struct error error = {0};
        struct profile *profile = load_bytes(buffer_span(&file), NULL, &error);
        if (profile && !profile->origin->incomplete)
            ck_abort_msg("a change to byte %zu goes unnoticed", i);
        profile_release(profile);
        file.data[i] ^= 0x10;
    }
    buffer_free(&file);
}

TEST(a_wrong_checksum_keeps_the_counts)
{
    struct buffer file = read_data("ark/v16.ap");
    file.data[12] = 0;
    struct profile *profile = load_damaged(
        buffer_span(&file),
        "byte 12: the stored checksum is 0xe8b19900, but the computed one is 0xe8b199ab");
    ck_assert_int_eq(grand_total(profile, "count"), 224);
    profile_release(profile);
    buffer_free(&file);
}

TEST(records_whose_pools_are_cut_off_get_stand_in_names)
{
    struct buffer file = read_data("ark/v09.ap");
    struct span bytes = buffer_span(&file);
    const char *first_name = span_search(bytes, SPAN("com.example.shop/entry/ets/pages/Index"));
    struct profile *profile =
        load_damaged(span_between(bytes.data, first_name), "the header gives a size of 1861 bytes");
    ck_assert_int_eq(function_cost(profile, "count", "record#0").total, 8180);
    ck_assert_int_eq(grand_total(profile, "count"), 18805);
    profile_release(profile);
    buffer_free(&file);
}

TEST(a_cancelled_save_is_empty_and_incomplete)
{
    struct profile *profile = load_damaged(SPAN("PANDA\0\0\0\0\0\0\1\1\0\0\0abcd"), "cancelled");
    ck_assert_int_eq(grand_total(profile, "count"), 0);
    profile_release(profile);
}

TEST(a_later_version_is_named)
{
    struct buffer file = read_data("ark/v16.ap");
    file.data[11] = 17;
    struct profile *profile = load_damaged(buffer_span(&file), "checksum");
    ck_assert_ptr_nonnull(strstr(profile->origin->warnings.items[0], "0.0.0.17 is newer"));
    ck_assert_int_eq(grand_total(profile, "count"), 224);
    profile_release(profile);
    file.data[24] = 0;
    assert_refused(buffer_span(&file), "version 0.0.0.17, which is newer than ncprof knows");
    buffer_free(&file);
}

TEST(bytecode_and_huge_counts_are_refused)
{
    assert_refused(SPAN("PANDA\0\0\0\x12\x34\x56\x78\x0c\0\2\0"), "not in a format");
    assert_refused(SPAN("PANDA\0\0\0\0\0\0\2\xff\xff\xff\xff"), "4294967295 sections cannot fit");
}

static void assert_loads_as(const char *text, const char *tree)
{
    struct profile *profile = load_text(text);
    assert_tree(profile, "count", tree);
    ck_assert_msg(!profile->origin->incomplete, "%s", profile->origin->incomplete);
    profile_release(profile);
}

TEST(headerless_names_may_hold_separators_or_be_missing)
{
    assert_loads_as("a::b:7/2,9/3\n", "a::b=0(method#7=2 method#9=3)");
    assert_loads_as("r:[1/2/x,y/z,2/4/,3/8/[s]]\n", "r=0(x,y/z=2 (anonymous)=4 [s]=8)");
    assert_loads_as("Cold start\r\n\r\nr:[1/2/0/f,2/4/1/]  ", "r=0(f=2 (anonymous)=4)");
}

TEST(records_are_not_run_together_at_a_bare_cr)
{
    assert_refused(SPAN("r:[1/2/f]\rs:[2/4/g]\r"), "lines end in CR without LF");
}

TEST(only_methods_of_one_id_and_name_merge)
{
    assert_loads_as("r:[1/2/f,2/4/f]\nr:[1/4294967295/f]\n", "r=0(f=4294967297 f=4)");
}

TEST(a_folded_file_with_similar_names_stays_folded)
{
    struct profile *profile = load_text("r:[1/2/f];r:3/4 5\nProfiler Version: 0.0.0.8;x 2\n");
    ck_assert_str_eq(profile->origin->format, "folded");
    profile_release(profile);
}

TEST(a_name_in_a_report_may_hold_the_separator)
{
    assert_loads_as("PGO Profile File Info\n  Total Call Count : 3\n"
                    "  Record: a | b | Methods: 1 | Total Calls: 3\n"
                    "  [Method]  Name: x | Count: 9 | Method ID: 4 | Count: 3 | Mode: CALL_MODE"
                    " | Checksum:\n",
                    "a | b=0(x | Count: 9=3)");
}

TEST(a_cut_text_is_incomplete)
{
    static const char *const cases[][2] = {
        {"r:[1/2/f]\ns:[1/2/f,3/", ":2: could not read"},
        {"Profiler Version: 0.0.0.14\nFileSize: 64", ":2: the dump is cut short before"},
        {"r:1/2\ns:1/2,", ":2: could not read"},
        {"Profiler Version: 0.0.0.2\nr: [ 1/2/CALL_MODE/f/[ 4:1 ]", ":2: could not read"},
        {"Profiler Version: 0.0.0.2\nr: [ 1/2/CALL_MODE/f/ ]\nsecond/rec", ":3: could not read"},
        {"Profiler Version: 0.0.0.15\nr: [\n  1/2/CALL_MODE/f/0000000000/\n", "closes a record"},
        {"Profiler Version: 0.0.0.9\nr: [ 1/2/CALL_MODE/f/0000000000/ ]\n", "'RecordPool:'"},
        {"PGO Profile File Info\n  Total Call Count : 3\n", "add up to 0, but the summary says 3"},
        {"PGO Profile File Info\n", "no 'Total Call Count'"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        profile_release(load_damaged(span_of(cases[i][0]), cases[i][1]));
}
