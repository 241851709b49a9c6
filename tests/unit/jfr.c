/* Flight Recorder files. The values of real recordings are sums over what the JDK's own reader
 * gives. */
#include "loaders/formats/jfr/class_names.h"
#include "loaders/formats/jfr/wire.h"
#include "tests/unit/jfr_writer.h"
#include "tests/unit/support.h"

#define SAMPLE "jdk.ExecutionSample"
#define SETTING "jdk.ActiveSetting"
#define STACK "jdk.types.StackTrace"
#define SYMBOL "jdk.types.Symbol"
#define THREAD "java.lang.Thread"

/* The method and its class get the same id. */
static void write_method(struct jfr_writer *writer, int id, const char *class, const char *name,
                         const char *descriptor)
{
    jfr_write_constant(writer, SYMBOL, "%d1,'%s", id, class);
    jfr_write_constant(writer, SYMBOL, "%d2,'%s", id, name);
    jfr_write_constant(writer, SYMBOL, "%d3,'%s", id, descriptor);
    jfr_write_constant(writer, "java.lang.Class", "%d,%d1", id, id);
    jfr_write_constant(writer, "jdk.types.Method", "%d,%d,%d2,%d3", id, id, id, id);
}

/* Thread 1 is main. Stack 1 is A.run, and stack 2 is B.pay below it. State 1 is the default. */
static void write_program(struct jfr_writer *writer)
{
    write_method(writer, 1, "A", "run", "()V");
    write_method(writer, 2, "B", "pay", "(I)V");
    jfr_write_constant(writer, THREAD, "1,'java,77,'main,0");
    jfr_write_constant(writer, "jdk.types.FrameType", "0,'Interpreted");
    jfr_write_constant(writer, "jdk.types.ThreadState", "1,'STATE_DEFAULT");
    jfr_write_constant(writer, "jdk.types.ThreadState", "2,'STATE_SLEEPING");
    jfr_write_constant(writer, STACK, "1,0,1,1,10,0");
    jfr_write_constant(writer, STACK, "2,0,2,2,20,0,1,10,0");
}

static void end_chunk(struct jfr_writer *writer, struct buffer *file)
{
    write_program(writer);
    jfr_write_chunk(writer, file);
}

/* Frees the file. */
static struct profile *load_file(struct buffer *file)
{
    struct error error = {0};
    struct profile *profile = load_bytes(buffer_span(file), NULL, &error);
    ck_assert_msg(profile, "%s", error.message);
    buffer_free(file);
    return profile;
}

static struct profile *load_chunk(struct jfr_writer *writer)
{
    struct buffer file = {0};
    end_chunk(writer, &file);
    return load_file(&file);
}

static void assert_metrics(const struct profile *profile, const char *expected)
{
    struct buffer text = {0};
    for (metric_id id = 0; id < profile->metrics.count; id++) {
        const struct metric *metric = &profile->metrics.items[id];
        buffer_printf(&text, "%s%s%s=%lld", id ? " " : "",
                      id == profile->metrics.default_id ? "*" : "", metric->name,
                      (long long)metric->grand_total[SIDE_NEW]);
    }
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

/* The value of a label in each sample, in the order of the file. */
static void assert_labels(const struct profile *profile, const char *key, const char *expected)
{
    const struct recording *recording = profile->recording;
    struct buffer text = {0};
    for (sample_id sample = 0; sample < recording->samples.count; sample++) {
        frame_id value =
            recording_label(recording, recording->samples.labels[sample], span_of(key));
        buffer_printf(&text, "%s%s", sample ? "|" : "",
                      value ? frame_name(recording->symbols, value).data : "");
    }
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(skipping_varints_ends_where_reading_them_does)
{
    enum { COUNT = 40 };
    uint64_t state = 1;
    for (int round = 0; round < 2000; round++) {
        struct buffer bytes = {0};
        size_t ends[COUNT];
        uint64_t values[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            values[i] = hash_number(state) >> random_below(&state, 64);
            jfr_write_varint(&bytes, values[i]);
            ends[i] = bytes.size;
        }
        struct error error = {0};
        struct cursor reading = cursor_over(buffer_span(&bytes), &error);
        for (size_t i = 0; i < COUNT; i++) {
            struct cursor skipping = cursor_over(buffer_span(&bytes), &error);
            jfr_skip_varints(&skipping, i + 1);
            if (cursor_offset(&skipping) != ends[i] || jfr_varint(&reading) != values[i])
                ck_abort_msg("round %d, varint %zu", round, i);
        }
        buffer_free(&bytes);
    }
}

TEST(class_names_are_those_of_the_source)
{
    static const char *const cases[][3] = {
        {"com/shop/Cart", "com.shop.Cart", "com/shop/Cart.java"},
        {"com/shop/Cart$Item$1", "com.shop.Cart$Item$1", "com/shop/Cart.java"},
        {"v2/Shop2", "v2.Shop2", "v2/Shop2.java"},
        {"jdk/proxy1/$Proxy7", "jdk.proxy1.$Proxy7", ""},
        {"Shop$$Lambda$53/2043318969", "Shop$$Lambda", ""},
        {"Shop$$Lambda$90+0x00007f42a1009000/22671767", "Shop$$Lambda", ""},
        {"Shop$$Lambda/0x00007f50d4007800", "Shop$$Lambda", ""},
        {"a/LambdaForm$MH.0x00007f1f20004400", "a.LambdaForm$MH", ""},
        {"[B", "byte[]"},
        {"[[Ljava/lang/String;", "java.lang.String[][]"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buffer name = {0}, file = {0};
        jfr_add_class_name(&name, span_of(cases[i][0]));
        ck_assert_str_eq(buffer_text(&name), cases[i][1]);
        jfr_add_source_file(&file, span_of(cases[i][0]));
        if (cases[i][2])
            ck_assert_str_eq(buffer_text(&file), cases[i][2]);
        buffer_free(&name);
        buffer_free(&file);
    }
}

TEST(stacks_that_share_outer_frames_keep_their_own_shape)
{
    struct jfr_writer writer = {0};
    jfr_write_constant(&writer, STACK, "3,1,2,2,20,0,1,10,0"); /* stack 2, but truncated */
    jfr_write_constant(&writer, STACK, "4,0,3,1,10,0,2,20,0,1,10,0");
    jfr_write_constant(&writer, STACK, "5,0,2,99,-1,0,1,10,0");
    jfr_write_constant(&writer, STACK, "5,0,0"); /* the first definition stays */
    static const int stacks[] = {2, 3, 4, 1, 5, 2, 88};
    for (size_t i = 0; i < ARRAY_LEN(stacks); i++)
        jfr_write_event(&writer, SAMPLE, "%zu,1,%d,1", i, stacks[i]);
    struct profile *profile = load_chunk(&writer);
    assert_tree(profile, "samples",
                "main=1(A.run=1(B.pay=2(A.run=1) [unknown]=1) [truncated]=0(A.run=0(B.pay=1)))");
    ck_assert_uint_eq(frame_line(profile->symbols, profile->stacks.nodes[2].frame), 20);
    ck_assert(strstr(profile->origin->warnings.items[0], "stackdepth=1024"));
    profile_release(profile);
}

TEST(overloads_are_namesakes_and_native_functions_have_a_module)
{
    struct jfr_writer writer = {0};
    write_method(&writer, 3, "B", "pay", "(J)V");
    write_method(&writer, 4, "libz.so", "deflate", "()L;");
    jfr_write_constant(&writer, STACK, "3,0,3,4,0,0,3,0,0,2,0,0");
    jfr_write_event(&writer, SAMPLE, "0,1,3,1");
    struct profile *profile = load_chunk(&writer);
    assert_tree(profile, "samples", "main=0(B.pay=0(B.pay=0(deflate=1)))");
    const struct node *nodes = profile->stacks.nodes;
    ck_assert(frame_function_id(profile->symbols, nodes[1].frame) !=
              frame_function_id(profile->symbols, nodes[2].frame));
    string_id module = frame_function(profile->symbols, nodes[3].frame)->module;
    ck_assert_str_eq(symbols_string(profile->symbols, module).data, "libz.so");
    profile_release(profile);
}

TEST(threads_are_named_in_every_encoding)
{
    struct jfr_writer writer = {0};
    jfr_write_constant(&writer, "java.lang.String", "5,'pooled");
    static const char *const threads[] = {
        "'os,1,#00,0",                   /* no Java name */
        "#01,2,#02,5,0",                 /* in the pool of strings */
        "#01,3,#0306eda0bdedb880,0",     /* U+1F600 as two surrogates in UTF-8 */
        "#01,4,#04,3,252,55357,56832,0", /* UTF-16 */
        "#01,5,#0501fc,0",               /* Latin-1 */
        "#01,0,'courier,1",
    };
    for (size_t i = 0; i < ARRAY_LEN(threads); i++)
        jfr_write_constant(&writer, THREAD, "%zu,%s", 10 + i, threads[i]);
    for (size_t i = 0; i <= ARRAY_LEN(threads); i++)
        jfr_write_event(&writer, SAMPLE, "0,%zu,1,1", 10 + i);
    struct profile *profile = load_chunk(&writer);
    assert_labels(profile, "thread", "os|pooled|😀|ü😀|ü|[virtual threads]|[unknown thread]");
    assert_labels(profile, "tid", "1|2|3|4|5||");
    profile_release(profile);
}

static void write_jdk_events(struct jfr_writer *writer)
{
    write_method(writer, 3, "java/lang/Error", "<init>", "()V");
    jfr_write_constant(writer, STACK, "3,0,1,3,1,0");
    jfr_write_constant(writer, "vendor.Unused", "1,#0000000000000000,2,'a,#01");
    jfr_write_event(writer, SETTING, "%d,'period,'20 ms", (int)jfr_writer_type_id(writer, SAMPLE));
    jfr_write_event(writer, "jdk.InitialEnvironmentVariable", "'TOKEN,'secret");
    jfr_write_event(writer, SAMPLE, "0,1,2,1");
    jfr_write_event(writer, "jdk.ObjectAllocationInNewTLAB", "1,1,2,1,24,1000");
    jfr_write_event(writer, "jdk.ObjectAllocationInNewTLAB", "2,1,2,2,16,0");
    jfr_write_event(writer, "jdk.ObjectAllocationSample", "3,1,2,1,5000");
    jfr_write_event(writer, "jdk.JavaMonitorEnter", "100,1,2,400,2");
    jfr_write_event(writer, "jdk.SocketRead", "4,1,2,30,#01,'10.0.0.1,80,7");
    jfr_write_event(writer, "jdk.FileRead", "5,1,2,9,'log,-1");
    jfr_write_event(writer, "jdk.JavaExceptionThrow", "6,1,2,'secret,3");
    jfr_write_event(writer, "jdk.JavaExceptionThrow", "7,1,3,#00,3");
}

TEST(each_event_adds_to_its_metrics_and_has_its_label)
{
    struct jfr_writer writer = {0};
    write_jdk_events(&writer);
    struct profile *profile = load_chunk(&writer);
    assert_metrics(profile,
                   "*samples=1 alloc-bytes=1016 alloc-samples=2 lock-count=1 lock-time=400 "
                   "socket-time=30 socket-bytes=7 file-time=9 exceptions=1");
    assert_labels(profile, "allocated-class", "|A|B|||||");
    assert_labels(profile, "lock-class", "|||B|B|||");
    assert_labels(profile, "peer", "|||||10.0.0.1:80||");
    assert_labels(profile, "file", "||||||log|");
    assert_labels(profile, "exception-class", "|||||||java.lang.Error");
    for (string_id id = 0; id < profile->symbols->strings.strings.count; id++)
        ck_assert(!strstr(symbols_string(profile->symbols, id).data, "secret"));
    profile_release(profile);
}

TEST(each_chunk_has_its_own_ids_constants_and_clock)
{
    struct buffer file = {0};
    struct jfr_writer first = {.start_time = 5000, .start_ticks = 100};
    jfr_write_event(&first, "jdk.ObjectAllocationSample", "90,1,1,1,64");
    end_chunk(&first, &file);
    struct jfr_writer second = {.id_shift = 200, .start_time = 7000, .ticks_per_second = 3};
    write_method(&second, 1, "C", "wait", "()V");
    jfr_write_event(&second, "jdk.CPUTimeSample", "30000000001,1,1,2");
    second.start_ticks = 30000000000;
    end_chunk(&second, &file);
    struct profile *profile = load_file(&file);
    assert_metrics(profile, "alloc-bytes=64 alloc-samples=1 *cpu=666666666 cpu-samples=1");
    assert_tree(profile, "cpu-samples", "main=0(A.run=0 C.wait=1)");
    ck_assert_int_eq(sample_time(&profile->recording->samples, 0), 4990);
    ck_assert_int_eq(sample_time(&profile->recording->samples, 1), 333340333);
    profile_release(profile);
}

static void write_async_chunk(struct buffer *file, const char *event, const char *interval,
                              const char *wall)
{
    struct jfr_writer writer = {.is_async_profiler = true};
    const char *const settings[][2] = {{"event", event}, {"interval", interval}, {"wall", wall}};
    for (size_t i = 0; i < ARRAY_LEN(settings); i++)
        if (settings[i][1])
            jfr_write_event(&writer, SETTING, "0,'%s,'%s", settings[i][0], settings[i][1]);
    jfr_write_event(&writer, SAMPLE, "0,1,1,1");
    jfr_write_event(&writer, SAMPLE, "1,1,1,2");
    jfr_write_event(&writer, "profiler.WallClockSample", "2,1,2,2,5,40");
    end_chunk(&writer, file);
}

TEST(async_profilers_settings_say_what_a_sample_stands_for)
{
    static const char *const cases[][4] = {
        {"cpu", "0", NULL, "*cpu=20000000 samples=2 wall=250000000 wall-samples=5"},
        {"itimer", "7", "100", "*cpu=7 samples=1 wall=600 wall-samples=6"},
        {"wall", "10", NULL, "*wall=70 wall-samples=7"},
        {"cycles", "1000", "10", "*samples=1 wall=60 wall-samples=6"},
        {NULL, NULL, NULL, "*samples=2 wall-samples=5"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buffer file = {0};
        write_async_chunk(&file, cases[i][0], cases[i][1], cases[i][2]);
        struct profile *profile = load_file(&file);
        assert_metrics(profile, cases[i][3]);
        profile_release(profile);
    }
}

TEST(async_profilers_settings_last_until_new_ones_come_and_never_reach_the_jdk)
{
    struct buffer file = {0};
    write_async_chunk(&file, "cpu", "7", "100");
    struct jfr_writer jdk = {0};
    jfr_write_event(&jdk, SAMPLE, "0,1,1,2");
    end_chunk(&jdk, &file);
    write_async_chunk(&file, NULL, NULL, NULL);
    write_async_chunk(&file, "cpu", "1000", NULL);
    struct profile *profile = load_file(&file);
    assert_metrics(profile, "*cpu=2014 samples=5 wall=6200 wall-samples=17");
    ck_assert_int_eq(profile->metrics.items[0].sample_count[SIDE_NEW], 4);
    profile_release(profile);
}

/* Frees the file. */
static void assert_incomplete(struct buffer *file, const char *reason, int64_t samples)
{
    struct profile *profile = load_file(file);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    ck_assert_msg(strstr(profile->origin->incomplete, reason), "%s", profile->origin->incomplete);
    ck_assert_int_eq(grand_total(profile, "samples"), samples);
    profile_release(profile);
}

static void write_one_sample(struct jfr_writer writer, struct buffer *file)
{
    jfr_write_event(&writer, SAMPLE, "0,1,1,1");
    end_chunk(&writer, file);
}

TEST(a_lost_chunk_leaves_the_others)
{
    struct buffer file = {0}, reason = {0};
    write_one_sample((struct jfr_writer){0}, &file);
    write_one_sample((struct jfr_writer){0}, &file);
    file.size--;
    assert_incomplete(&file, "cut short", 1);

    for (int i = 0; i < 3; i++)
        write_one_sample((struct jfr_writer){0}, &file);
    size_t first_record = file.size / 3 + 68;
    file.data[first_record] = 0;
    buffer_printf(&reason, "byte %zu: expected a record", first_record);
    assert_incomplete(&file, buffer_text(&reason), 2);
    buffer_free(&reason);
}

TEST(a_killed_jvm_and_lost_events_make_the_profile_incomplete)
{
    struct buffer file = {0};
    write_one_sample((struct jfr_writer){.is_unfinished = true}, &file);
    assert_incomplete(&file, "never finished", 1);

    struct jfr_writer writer = {0};
    jfr_write_event(&writer, "jdk.DataLoss", "512");
    write_one_sample(writer, &file);
    assert_incomplete(&file, "lost events", 1);

    file = read_data("jfr/jdk17-killed.jfr.gz");
    assert_incomplete(&file, "never finished", 70);
}

TEST(a_header_that_cannot_be_read_says_why)
{
    static const struct {
        size_t offset, size;
        char byte;
        const char *reason;
    } cases[] = {
        {5, 1, 0, "Oracle's JDK 7 or 8"}, {5, 1, 1, "JDK 9 or 10"},
        {16, 8, 0, "still recording"},    {24, 1, 1, "cannot have its metadata"},
        {56, 8, 0, "0 ticks a second"},   {67, 1, 0, "fixed-width"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buffer file = {0};
        write_one_sample((struct jfr_writer){0}, &file);
        memset(file.data + cases[i].offset, cases[i].byte, cases[i].size);
        assert_refused(buffer_span(&file), cases[i].reason);
        buffer_free(&file);
    }
}

TEST(a_damaged_constant_is_an_error)
{
    static const char *const cases[][3] = {
        {"vendor.Loop", "1,0", "nested more than 32 deep"},
        {SYMBOL, "7,#09", "found the tag 9"},
        {STACK, "7,0,1000000", "1000000 items cannot fit"},
        {STACK, "7,0,2,1,1,1,1", "a number is cut short"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct jfr_writer writer = {0};
        struct buffer file = {0};
        jfr_write_constant(&writer, cases[i][0], "%s", cases[i][1]);
        end_chunk(&writer, &file);
        assert_refused(buffer_span(&file), cases[i][2]);
        buffer_free(&file);
    }
}

/* The file is also a seed for fuzzing, for which real recordings are too large. */
TEST(every_prefix_is_safe)
{
    struct jfr_writer writer = {0};
    struct buffer written = {0}, stored = read_data("jfr/small.jfr");
    write_jdk_events(&writer);
    end_chunk(&writer, &written);
    size_t first_chunk_size = written.size;
    write_async_chunk(&written, "cpu", "7", "100");
    ck_assert(span_equal(buffer_span(&written), buffer_span(&stored)));
    assert_prefixes_are_safe("jfr/small.jfr", first_chunk_size);
    buffer_free(&written);
    buffer_free(&stored);
}

TEST(the_number_of_threads_changes_nothing)
{
    enum { COPIES = 400 }; /* a file under 1 MiB is read on one thread */
    struct buffer small = read_data("jfr/small.jfr"), file = {0};
    for (int i = 0; i < COPIES; i++)
        buffer_add(&file, buffer_span(&small));
    struct profile *profile = load_on_any_threads(buffer_span(&file));
    ck_assert_int_eq(grand_total(profile, "wall") / COPIES, 600);
    profile_release(profile);
    buffer_free(&small);
    buffer_free(&file);
}

TEST(real_recordings_have_the_values_of_the_jdks_reader)
{
    struct profile *profile = load_data("jfr/jdk17-default.jfr.gz");
    assert_metrics(profile,
                   "*samples=50 alloc-bytes=116388488 native-samples=87 alloc-samples=129 "
                   "lock-count=15 lock-time=772684219 park-time=1099780859 "
                   "socket-time=2498208113 socket-bytes=11100 file-time=39918683 errors=8");
    ck_assert_int_eq(function_cost(profile, "alloc-bytes", "demo.shop.Shop.fill").total, 91691536);
    profile_release(profile);

    profile = load_data("jfr/jdk25-cpu-time.jfr.gz");
    ck_assert_int_eq(grand_total(profile, "cpu"), 830000000);
    ck_assert_int_eq(grand_total(profile, "exceptions"), 41);
    ck_assert(strstr(profile->origin->warnings.items[0], "lost 6 of"));
    profile_release(profile);

    profile = load_data("jfr/async-wall-chunks.jfr.gz");
    assert_metrics(profile, "*cpu=2660000000 samples=266 wall=129700000000 wall-samples=6485");
    ck_assert_int_eq(function_cost(profile, "wall-samples", "Unsafe_Park").total, 221);
    profile_release(profile);
}
