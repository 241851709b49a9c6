/* The totals expected here are those that shop.cpp and ring.c count and print themselves. */
#include "loaders/input/cursor.h"
#include "tests/unit/support.h"

enum { SHOP_BYTES = 26128, SHOP_BLOCKS = 72 };
enum { CONTAINER_VERSION_AT = 8, MEMPROF_OFFSET_AT = 40, RAW_SIZE_AT = 16, RAW_CONTEXTS_AT = 32 };

static uint64_t word_at(const struct buffer *file, uint64_t offset)
{
    struct cursor cursor = cursor_over(span_skip(buffer_span(file), offset), &(struct error){0});
    return cursor_u64(&cursor);
}

static void set_word(struct buffer *file, uint64_t offset, uint64_t word)
{
    for (size_t i = 0; i < sizeof word; i++)
        file->data[offset + i] = (char)(word >> 8 * i);
}

static void assert_refused_with_word(const char *name, uint64_t offset, uint64_t word,
                                     const char *message)
{
    struct buffer file = read_data(name);
    set_word(&file, offset, word);
    assert_refused(buffer_span(&file), message);
    buffer_free(&file);
}

static void assert_version_and_total(const char *name, const char *version, const char *metric,
                                     int64_t total)
{
    struct profile *profile = load_data(name);
    ck_assert_str_eq(profile->origin->version, version);
    ck_assert_int_eq(grand_total(profile, metric), total);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(every_indexed_version_counts_each_context_once)
{
    static const char *const files[][2] = {
        {"memprof/shop-v0-llvm15.profdata", "indexed 0, container 8"},
        {"memprof/shop-v1-llvm19.profdata", "indexed 1, container 12"},
        {"memprof/shop-v2-llvm19.profdata", "indexed 2, container 12"},
        {"memprof/shop-v2-shortframes.profdata", "indexed 2 with short frames, container 12"},
        {"memprof/shop-v3-llvm19.profdata", "indexed 3, container 12"},
        {"memprof/shop-v4-dataaccess-llvm22.profdata", "indexed 4, container 13"},
    };
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        assert_version_and_total(files[i][0], files[i][1], "alloc-bytes", SHOP_BYTES);
        assert_version_and_total(files[i][0], files[i][1], "alloc-count", SHOP_BLOCKS);
    }
}

TEST(equal_contexts_of_merged_runs_add_up)
{
    assert_version_and_total("memprof/shop-v3-tworuns-llvm19.profdata", "indexed 3, container 12",
                             "alloc-bytes", SHOP_BYTES + 15324);
}

TEST(only_the_fields_of_the_schema_become_metrics)
{
    struct profile *profile = load_data("memprof/shop-v3-llvm19.profdata");
    struct buffer metrics = {0};
    metrics_list(&profile->metrics, &metrics);
    ck_assert_str_eq(buffer_text(&metrics), "alloc-bytes, alloc-count, lifetime");
    ck_assert_int_eq(function_cost(profile, "alloc-bytes", "0xdb956436e78dd5fa").total, SHOP_BYTES);
    buffer_free(&metrics);
    profile_release(profile);
}

/* The totals are llvm-profdata's "Total count". */
TEST(counters_alone_are_a_flat_profile)
{
    assert_version_and_total("memprof/shop-instr-fe-llvm14.profdata", "counters, container 7",
                             "count", 3131);
    assert_version_and_total("memprof/shop-instr-ir-llvm19.profdata", "counters, container 12",
                             "count", 3049);
}

TEST(raw_counters_are_sent_to_llvm_profdata)
{
    assert_refused(SPAN("\x81rforpl\xff........"), "llvm-profdata merge");
}

TEST(a_later_version_is_named)
{
    assert_refused_with_word("memprof/ring-raw5.memprofraw", 8, 6, "raw MemProf version 6");
    struct buffer file = read_data("memprof/ring-default-llvm22.profdata");
    set_word(&file, word_at(&file, MEMPROF_OFFSET_AT), 5);
    assert_refused(buffer_span(&file), "MemProf version 5");
    file.data[CONTAINER_VERSION_AT] = 14;
    assert_refused(buffer_span(&file), ".profdata version 14");
    buffer_free(&file);
}

TEST(a_schema_with_an_unknown_field_is_refused)
{
    struct buffer file = read_data("memprof/ring-default-llvm22.profdata");
    set_word(&file, word_at(&file, MEMPROF_OFFSET_AT) + 5 * sizeof(uint64_t), 28);
    assert_refused(buffer_span(&file), "field 28");
    buffer_free(&file);
}

TEST(a_size_past_the_limit_is_an_error_and_an_erased_lifetime_is_not)
{
    enum { FIRST_SIZE_AT = 16 + 28, FIRST_LIFETIME_AT = 16 + 52 };
    struct buffer file = read_data("memprof/ring-raw5.memprofraw");
    uint64_t contexts = word_at(&file, RAW_CONTEXTS_AT);
    set_word(&file, contexts + FIRST_LIFETIME_AT, UINT64_MAX);
    struct profile *profile = load_bytes(buffer_span(&file), NULL, &(struct error){0});
    ck_assert_int_eq(grand_total(profile, "lifetime"), 0);
    ck_assert_ptr_nonnull(strstr(profile->origin->warnings.items[0], "erases lifetimes"));
    profile_release(profile);
    set_word(&file, contexts + FIRST_SIZE_AT, UINT64_MAX);
    assert_refused(buffer_span(&file), "'alloc-bytes' overflows");
    buffer_free(&file);
}

TEST(a_cut_in_a_later_dump_keeps_the_earlier_one)
{
    struct buffer file = read_data("memprof/shop-raw5-twodumps.memprofraw");
    struct span first = span_first(buffer_span(&file), word_at(&file, RAW_SIZE_AT));
    struct profile *whole = load_bytes(first, NULL, &(struct error){0});
    file.size--;
    struct profile *cut = load_bytes(buffer_span(&file), NULL, &(struct error){0});
    ck_assert_ptr_null(whole->origin->incomplete);
    ck_assert_ptr_nonnull(cut->origin->incomplete);
    ck_assert_int_eq(grand_total(cut, "alloc-bytes"), grand_total(whole, "alloc-bytes"));
    profile_release(whole);
    profile_release(cut);
    buffer_free(&file);
}

TEST(no_prefix_of_a_raw_file_passes_for_whole)
{
    assert_prefixes_are_safe("memprof/ring-raw5.memprofraw", SIZE_MAX);
}

TEST(no_prefix_of_an_indexed_file_passes_for_whole)
{
    assert_prefixes_are_safe("memprof/shop-v2-llvm19.profdata", SIZE_MAX);
    assert_prefixes_are_safe("memprof/ring-default-llvm22.profdata", SIZE_MAX);
}

TEST(no_prefix_of_counters_passes_for_whole)
{
    assert_prefixes_are_safe("memprof/shop-instr-fe-llvm14.profdata", SIZE_MAX);
}

TEST(changed_bytes_give_a_profile_or_a_message)
{
    static const char *const names[] = {
        "memprof/ring-raw5.memprofraw",          "memprof/shop-v0-llvm15.profdata",
        "memprof/shop-v2-llvm19.profdata",       "memprof/shop-v4-dataaccess-llvm22.profdata",
        "memprof/shop-instr-ir-llvm19.profdata",
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        struct buffer file = read_data(names[i]);
        for (int round = 0; round < 300; round++) {
            char *byte = &file.data[random_below(&seed, (uint32_t)file.size)];
            char original = *byte;
            *byte = (char)random_below(&seed, 256);
            struct error error = {0};
            struct profile *profile = load_bytes(buffer_span(&file), NULL, &error);
            ck_assert(profile || error_is_set(&error));
            profile_release(profile);
            *byte = original;
        }
        buffer_free(&file);
    }
}
