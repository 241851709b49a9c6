/* Recordings that are written here, field by field. They have no binaries, so a frame is named
 * after the module that its address is in. */
#include <sys/mman.h>
#include <unistd.h>

#include "loaders/formats/perf_data/mapped_file.h"
#include "tests/unit/support.h"

#ifdef WITH_SYMBOLS

/* The numbers are written out, so that they check those of the loader. */
enum { LOST = 2, COMM = 3, FORK = 7, SAMPLE = 9, SWITCH = 14, DEFERRED = 22, ROUND = 68 };
enum { IP = 1, TID = 2, TIME = 4, READ = 16, CHAIN = 32, PERIOD = 256, IDENTIFIER = 1 << 16 };
enum { CLOCK = 0, FAULTS = 2, SWITCHES = 3 };
enum { KERNEL = 1, USER = 2, OUT = 0x2000, PREEMPTED = 0x4000 };

#define USUAL (IDENTIFIER | IP | TID | TIME | PERIOD | CHAIN)
#define IN_KERNEL ((uint64_t)-128)
#define IN_USER ((uint64_t)-512)
#define LATER ((uint64_t)-640)
#define WORDS(...)                                                                                 \
    ((struct span){(const char *)(const uint64_t[]){__VA_ARGS__},                                  \
                   sizeof((uint64_t[]){__VA_ARGS__})})

static struct buffer file;

static uint64_t pair(uint32_t first, uint32_t second)
{
    uint64_t word;
    memcpy(&word, (uint32_t[]){first, second}, sizeof word);
    return word;
}

static void add_record(uint32_t type, uint16_t misc, struct span head, struct span tail)
{
    struct {
        uint32_t type;
        uint16_t misc, size;
    } header = {type, misc, (uint16_t)(sizeof header + head.size + tail.size)};
    buffer_add(&file, (struct span){(const char *)&header, sizeof header});
    buffer_add(&file, head);
    buffer_add(&file, tail);
}

/* A software event whose id is its config plus one, and whose records have trailers. */
static void add_event(uint64_t config, uint64_t fields, uint64_t read_format)
{
    if (!file.size)
        buffer_add(&file, WORDS(0x32454c4946524550, 16));
    uint64_t flags = UINT64_C(1) << (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 63 - 18 : 18);
    add_record(64, 0, WORDS(pair(1, 64), config, 0, fields, read_format, flags, 0, 0),
               WORDS(config + 1));
}

static void add_side_band(uint32_t type, uint16_t misc, uint32_t tid, uint64_t time,
                          struct span words, const char *text)
{
    struct buffer body = {0};
    buffer_add(&body, words);
    buffer_add(&body, span_of(text));
    buffer_repeat(&body, '\0', text ? 8 - body.size % 8 : 0);
    add_record(type, misc, buffer_span(&body), WORDS(pair(tid, tid), time, CLOCK + 1));
    buffer_free(&body);
}

static void add_mapping(uint32_t pid, uint64_t time, uint64_t start, uint64_t size,
                        const char *path)
{
    add_side_band(1, pid == UINT32_MAX ? KERNEL : USER, pid, time,
                  WORDS(pair(pid, pid), start, size, 0), path);
}

static void add_sample(uint64_t config, uint32_t pid, uint64_t time, uint64_t period,
                       struct span chain)
{
    add_record(SAMPLE, USER,
               WORDS(config + 1, 0x1000, pair(pid, pid), time, period, chain.size / 8), chain);
}

/* Process 7 is "app", and has /a at 0x1000 and /b at 0x2000. */
static void start_process(void)
{
    add_side_band(COMM, 0, 7, 0, WORDS(pair(7, 7)), "app");
    add_mapping(7, 0, 0x1000, 0x1000, "/no/a");
    add_mapping(7, 0, 0x2000, 0x1000, "/no/b");
}

static void start(void)
{
    add_event(CLOCK, USUAL, 0);
    start_process();
}

static struct profile *finish(void)
{
    struct profile *profile = load_on_any_threads(buffer_span(&file));
    buffer_free(&file);
    return profile;
}

static void finish_as(const char *metric, const char *tree)
{
    struct profile *profile = finish();
    assert_tree(profile, metric, tree);
    profile_release(profile);
}

static bool has_warning(const struct profile *profile, const char *text)
{
    for (size_t i = 0; i < profile->origin->warnings.count; i++)
        if (strstr(profile->origin->warnings.items[i], text))
            return true;
    return false;
}

TEST(a_sample_waits_for_a_mapping_of_the_next_round)
{
    start();
    add_sample(CLOCK, 7, 20, 3, WORDS(IN_USER, 0x5000));
    add_record(ROUND, 0, SPAN(""), SPAN(""));
    add_mapping(7, 10, 0x5000, 0x1000, "/no/c");
    add_sample(CLOCK, 7, 5, 4, WORDS(IN_USER, 0x5000));
    add_record(ROUND, 0, SPAN(""), SPAN(""));
    finish_as("cpu-clock", "app=0([unknown]=4 [c]=3)");
}

TEST(a_mapping_replaces_only_what_it_covers)
{
    start();
    add_sample(CLOCK, 7, 1, 1, WORDS(IN_USER, 0x1800));
    add_mapping(7, 2, 0x1800, 0x100, "/no/c");
    add_sample(CLOCK, 7, 3, 2, WORDS(IN_USER, 0x17ff, 0x1800, 0x18ff, 0x1900, 0x2000));
    finish_as("cpu-clock", "app=0([a]=1 [b]=0([a]=0([c]=0([c]=0([a]=2)))))");
}

TEST(a_child_has_the_mappings_of_its_parent_until_it_calls_exec)
{
    start();
    add_side_band(FORK, 0, 8, 1, WORDS(pair(8, 7), pair(8, 7), 1), NULL);
    add_mapping(7, 2, 0x1000, 0x1000, "/no/c");
    add_sample(CLOCK, 8, 3, 1, WORDS(IN_USER, 0x1000));
    add_sample(CLOCK, 7, 3, 2, WORDS(IN_USER, 0x1000));
    add_side_band(COMM, 0x2000, 8, 4, WORDS(pair(8, 8)), "app");
    add_sample(CLOCK, 8, 5, 4, WORDS(IN_USER, 0x1000));
    finish_as("cpu-clock", "app=0([a]=1 [c]=2 [unknown]=4)");
}

TEST(a_thread_without_a_name_goes_by_its_id_and_a_sample_without_frames_by_its_ip)
{
    add_event(CLOCK, USUAL, 0);
    add_mapping(9, 0, 0x1000, 0x1000, "/no/a");
    add_sample(CLOCK, 9, 1, 5, WORDS(IN_USER));
    finish_as("cpu-clock", ":9=0([a]=5)");
}

TEST(kernel_samples_get_their_deferred_user_frames_by_cookie)
{
    start();
    add_mapping(UINT32_MAX, 0, 0x9000, 0x1000, "[kernel.kallsyms]_text");
    add_sample(CLOCK, 7, 1, 1, WORDS(IN_KERNEL, 0x9000, LATER, 55));
    add_sample(CLOCK, 7, 2, 2, WORDS(IN_KERNEL, 0x9000, LATER, 55));
    add_side_band(DEFERRED, 0, 7, 3, WORDS(55, 2, 0x1000, 0x2000), NULL);
    add_sample(CLOCK, 7, 4, 4, WORDS(IN_KERNEL, 0x9000, LATER, 56));
    finish_as("cpu-clock", "app=0([b]=0([a]=0([kernel.kallsyms]=3)) [kernel.kallsyms]=4)");
}

TEST(kernel_frames_need_no_mapping_and_say_why_they_lack_names)
{
    start();
    add_sample(CLOCK, 7, 1, 1, WORDS(IN_KERNEL, 0xffffffff81000000, IN_USER, 0x1000));
    struct profile *profile = finish();
    assert_tree(profile, "cpu-clock", "app=0([a]=0([kernel.kallsyms]=1))");
    ck_assert(has_warning(profile, "100.0% of the samples lack names in the kernel"));
    profile_release(profile);
}

TEST(leader_sampling_weighs_the_increase_of_each_counter)
{
    enum { WITH_ID = 4, GROUP = 8 };
    add_event(CLOCK, USUAL | READ, GROUP | WITH_ID);
    add_event(FAULTS, USUAL | READ, GROUP | WITH_ID);
    start_process();
    const uint64_t clocks[] = {100, 250, 300}, faults[] = {2, 2, 9};
    for (uint64_t i = 0; i < 3; i++)
        add_record(SAMPLE, USER, WORDS(CLOCK + 1, i ? 0x2000 : 0x1000, pair(7, 7), i + 1, 999),
                   WORDS(2, clocks[i], CLOCK + 1, faults[i], FAULTS + 1, 0));
    struct profile *profile = finish();
    assert_tree(profile, "cpu-clock", "app=0([a]=100 [b]=200)");
    assert_tree(profile, "page-faults", "app=0([a]=2 [b]=7)");
    ck_assert_int_eq(grand_total(profile, "samples"), 5);
    profile_release(profile);
}

TEST(a_wait_has_the_stack_of_the_switch_before_it_and_lasts_until_the_thread_is_back)
{
    add_event(CLOCK, USUAL, 0);
    add_event(SWITCHES, USUAL, 0);
    start_process();
    add_side_band(SWITCH, 0, 7, 50, SPAN(""), NULL);
    add_sample(SWITCHES, 7, 99, 1, WORDS(IN_USER, 0x1000, 0x2000));
    add_side_band(SWITCH, OUT, 7, 100, SPAN(""), NULL);
    add_side_band(SWITCH, 0, 7, 400, SPAN(""), NULL);
    add_sample(CLOCK, 7, 450, 10, WORDS(IN_USER, 0x2000));
    add_side_band(SWITCH, OUT | PREEMPTED, 7, 500, SPAN(""), NULL);
    add_side_band(SWITCH, 0, 7, 520, SPAN(""), NULL);
    add_side_band(SWITCH, OUT, 7, 600, SPAN(""), NULL);
    struct profile *profile = finish();
    assert_tree(profile, "off-cpu", "app=20([b]=0([a]=300))");
    ck_assert_int_eq(grand_total(profile, "samples"), 2);
    profile_release(profile);
}

TEST(missing_names_and_callers_are_told_with_their_share)
{
    start();
    for (uint64_t i = 0; i < 3; i++)
        add_sample(CLOCK, 7, i + 1, 1, WORDS(IN_USER, 0x1000, 0x1001, 0x1002, 0x1003));
    add_sample(CLOCK, 7, 4, 1, WORDS(IN_USER, 0x2000, 0xdead0000));
    struct profile *profile = finish();
    ck_assert(
        has_warning(profile, "75.0% of the samples lack names in /no/a, which was not found"));
    ck_assert(has_warning(profile, "25.0% of the samples have no callers"));
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(losses_that_perf_repeats_are_counted_once)
{
    start();
    add_sample(CLOCK, 7, 1, 1, WORDS(IN_USER, 0x1000));
    add_side_band(LOST, 0, 7, 2, WORDS(1, 30), NULL);
    add_side_band(LOST, 0, 7, 3, WORDS(1, 12), NULL);
    add_side_band(13, 0, 7, 0, WORDS(42), NULL);
    add_side_band(13, 0x8000, 7, 0, WORDS(1000), NULL);
    struct profile *profile = finish();
    ck_assert_ptr_nonnull(strstr(profile->origin->incomplete, "lost 42 samples"));
    profile_release(profile);
}

/* The header has 16 bytes and the event 80. */
TEST(a_damaged_record_is_an_error_with_its_offset)
{
    add_event(CLOCK, USUAL, 0);
    add_record(SAMPLE, USER, WORDS(1, 0, 0, 1, 1), WORDS(UINT64_MAX, 0x1000));
    assert_refused(buffer_span(&file), "byte 96: 18446744073709551615 frames cannot fit");
    file.size = 96;
    buffer_add(&file, WORDS(0, 0));
    assert_refused(buffer_span(&file), "byte 96: a record is smaller than its header");
    buffer_free(&file);
}

TEST(a_killed_recording_gives_its_whole_records)
{
    struct buffer content = read_data("perf-data/cpp.data");
    memset(content.data + 48, 0, 8);
    struct profile *profile = load_bytes(buffer_span(&content), NULL, &(struct error){0});
    ck_assert_ptr_nonnull(strstr(profile->origin->incomplete, "did not finish"));
    ck_assert_int_eq(grand_total(profile, "samples"), 121);
    profile_release(profile);
    buffer_free(&content);
}

TEST(no_prefix_of_a_recording_passes_for_whole)
{
    struct buffer content = read_data("perf-data/s390x.data");
    for (size_t size = 16; size < content.size; size += size < 600 ? 1 : 61) {
        struct error error = {0};
        struct profile *profile = load_bytes(span_first(buffer_span(&content), size), NULL, &error);
        if (profile ? !profile->origin->incomplete : !error.position.has_offset)
            ck_abort_msg("a cut at %zu passes for whole, or fails without an offset", size);
        profile_release(profile);
    }
    buffer_free(&content);
}

TEST(any_number_of_threads_gives_the_same_tree)
{
    start();
    uint64_t seed = 1;
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t leaf = 0x1000 + random_below(&seed, 0x2000);
        add_sample(CLOCK, 7, i + 1, 2, WORDS(IN_USER, leaf, 0x2000 + random_below(&seed, 9)));
    }
    struct profile *profile = finish();
    ck_assert_int_eq(function_cost(profile, "cpu-clock", "[b]").total, 40000);
    profile_release(profile);
}

#endif

TEST(a_mapped_file_that_shrinks_reads_as_zeros_and_is_refused)
{
    enum { SIZE = 1 << 20 };
    int fd = memfd_create("recording", 0);
    ck_assert_int_eq(pwrite(fd, "x", 1, SIZE - 1), 1);
    struct mapped_file mapped;
    struct error error = {0};
    ck_assert(mapped_file_open(&mapped, fd, &error) && mapped_file_check(&mapped, &error));
    ck_assert_int_eq(ftruncate(fd, 10), 0);
    ck_assert_int_eq(mapped.bytes.data[SIZE - 1], 0);
    ck_assert(!mapped_file_check(&mapped, &error));
    ck_assert_str_eq(error.message, "the file shrank while it was read");
    mapped_file_close(&mapped);
    close(fd);
}
