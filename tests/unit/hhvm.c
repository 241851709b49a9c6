#include "tests/unit/support.h"

/* The totals are those of the data that the writer of these files was given. */
TEST(serialized_files_give_their_known_counts)
{
    static const struct {
        const char *file, *function;
        int64_t total, function_total;
    } samples[] = {
        {"hhvm/minimal.jit", "hello.php:func@38+prologue1", 532, 177},
        {"hhvm/shop.jit", "src/Cart.php:class#0::method#1+bc60", 39201, 5200},
        {"hhvm/shop.jit", "src/Cart.php:class#0::86pinit", 39201, 1},
        {"hhvm/shop.jit", "[builtin]", 39201, 800},
        {"hhvm/shop-busy-lowptr.jit", "src/Product.php", 139001, 62000},
        {"hhvm/closures.jit", "app/Jobs.php:class#1::method#5", 211464, 14650},
    };
    for (size_t i = 0; i < ARRAY_LEN(samples); i++) {
        struct profile *profile = load_data(samples[i].file);
        ck_assert_str_eq(profile->origin->format, "hhvm");
        ck_assert(profile->origin->containment && !profile->origin->incomplete);
        ck_assert_int_eq(grand_total(profile, "count"), samples[i].total);
        ck_assert_int_eq(function_cost(profile, "count", samples[i].function).total,
                         samples[i].function_total);
        profile_release(profile);
    }
}

TEST(no_prefix_of_a_binary_file_passes_for_whole)
{
    assert_prefixes_are_safe("hhvm/shop.jit", SIZE_MAX);
    assert_prefixes_are_safe("hhvm/closures.jit", SIZE_MAX);
}

TEST(no_changed_byte_crashes)
{
    struct buffer file = read_data("hhvm/shop.jit");
    uint64_t seed = 1;
    for (size_t i = 0; i < file.size; i++) {
        char original = file.data[i];
        file.data[i] = (char)(original ^ 1 << random_below(&seed, 8));
        struct error error = {0};
        struct profile *profile = load_bytes(buffer_span(&file), NULL, &error);
        if (!profile && !error_is_set(&error))
            ck_abort_msg("a change to byte %zu fails without a message", i);
        profile_release(profile);
        file.data[i] = original;
    }
    buffer_free(&file);
}

TEST(damage_is_refused_with_its_offset)
{
    struct buffer file = read_data("hhvm/minimal.jit");
    assert_refused(span_first(buffer_span(&file), 0x63), "byte 97: cannot read this as HHVM");
    buffer_add_char(&file, 'x');
    assert_refused(buffer_span(&file), "1 bytes follow the last target profile");
    file.data[0xd1] = 0x08;
    assert_refused(buffer_span(&file), "from 2000 cannot have the value 2255");
    buffer_free(&file);
}

/* What follows writes files. Tokens are made of a kind and a number, and all is in one unit. */
enum { UNIT = 0x1000000, STRING = 0x2000000, CLASS = 0x3000000, FUNCTION = 0x4000000 };
enum { COUNTER_START = 2000, CLASSES = 40 };

struct writer {
    struct buffer out;
    bool has_unit, has_class[CLASSES];
    uint32_t strings;
    bool is_closure[CLASSES];
    int scope[CLASSES]; /* a class that is no closure, or -1 */
};

static void put(struct writer *writer, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_add_char(&writer->out, (char)(value >> 8 * i));
}

static void put_token(struct writer *writer, uint64_t kind, uint64_t number, bool is_new)
{
    put(writer, kind + 16 * number + is_new, 8);
}

static void put_string(struct writer *writer, const char *text)
{
    put_token(writer, STRING, writer->strings++, true);
    put(writer, strlen(text), 4);
    buffer_add_text(&writer->out, text);
}

static void put_class_start(struct writer *writer, uint32_t class, uint32_t dependencies)
{
    put_token(writer, CLASS, class, true);
    put(writer, class, 4);
    put_token(writer, UNIT, 0, !writer->has_unit);
    if (!writer->has_unit)
        put_string(writer, "a.php");
    writer->has_unit = true;
    put(writer, dependencies, 4);
}

/* Returns whether this defined the class. */
static bool put_class_without_scope(struct writer *writer, int class)
{
    bool is_new = !writer->has_class[class];
    if (is_new)
        put_class_start(writer, (uint32_t) class, 0);
    else
        put_token(writer, CLASS, (uint32_t) class, false);
    writer->has_class[class] = true;
    return is_new;
}

static void put_class(struct writer *writer, int class)
{
    if (!put_class_without_scope(writer, class) || !writer->is_closure[class])
        return;
    if (writer->scope[class] < 0)
        put(writer, 0, 8);
    else
        put_class_without_scope(writer, writer->scope[class]);
}

static void put_function_start(struct writer *writer, uint32_t id, uint32_t place)
{
    put_token(writer, FUNCTION, id, true);
    put(writer, id, 4);
    put(writer, place, 4);
}

/* Ends the functions, and gives function N a prologue that ran N + 1 times. */
static void put_rest(struct writer *writer, uint32_t functions)
{
    put(writer, 0, 8);
    put(writer, COUNTER_START, 8);
    for (uint32_t id = 0; id < functions; id++) {
        put(writer, id, 4);
        put(writer, 6, 4);
        put(writer, id, 8);
        put(writer, 0, 4);
        put(writer, COUNTER_START - (id + 1), 8);
    }
    put(writer, UINT32_MAX, 4);
    put(writer, 0, 4);
}

static struct profile *load_written(struct writer *writer)
{
    struct error error = {0};
    struct profile *profile = load_bytes(buffer_span(&writer->out), NULL, &error);
    ck_assert_msg(profile != NULL, "%s", error.message);
    buffer_free(&writer->out);
    return profile;
}

TEST(closures_are_found_wherever_they_stand)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round << 32;
        struct writer writer = {0};
        for (int class = 1; class < CLASSES; class += 2) {
            writer.is_closure[class] = random_below(&seed, 4);
            writer.scope[class] =
                random_below(&seed, 2) ? 2 * (int)random_below(&seed, CLASSES / 2) : -1;
        }
        int64_t expected[CLASSES] = {0};
        put(&writer, 0, 4);
        for (uint32_t id = 0; id < CLASSES; id++) {
            int class = (int)random_below(&seed, CLASSES);
            put_function_start(&writer, id, ~UINT32_C(5));
            put_class(&writer, class);
            expected[class] += id + 1;
        }
        put_rest(&writer, CLASSES);
        struct profile *profile = load_written(&writer);
        for (int class = 0; class < CLASSES; class ++) {
            struct buffer name = {0};
            buffer_printf(&name, "a.php:class#%d::method#5", class);
            if (function_cost(profile, "count", buffer_text(&name)).total != expected[class])
                ck_abort_msg("round %d: %s is wrong", (int)round, name.data);
            buffer_free(&name);
        }
        profile_release(profile);
    }
}

TEST(classes_nest_to_any_depth_and_take_their_names_from_dependants)
{
    enum { DEPTH = 200000 };
    struct writer writer = {0};
    put(&writer, 0, 4);
    put_function_start(&writer, 0, 0x80000001);
    for (uint32_t class = 0; class <= DEPTH; class ++)
        put_class_start(&writer, class, class < DEPTH);
    for (uint32_t class = DEPTH; class > 0; class --)
        put_string(&writer, class == 1 ? "Parent" : "Ancestor");
    put_function_start(&writer, 1, ~UINT32_C(0));
    put_token(&writer, CLASS, 1, false);
    put_rest(&writer, 2);
    struct profile *profile = load_written(&writer);
    assert_tree(profile, "count",
                "a.php=0(a.php:class#0::86sinit=0(a.php:class#0::86sinit+prologue0=1) "
                "a.php:class#1::method#0=0(a.php:class#1::method#0+prologue0=2))");
    const struct detail *class =
        detail_find(details_of(&profile->details, 4), profile->symbols, SPAN("class"));
    ck_assert_ptr_nonnull(class);
    ck_assert_str_eq(symbols_string(profile->symbols, class->text).data, "Parent");
    profile_release(profile);
}

TEST(a_file_without_functions_is_an_empty_profile)
{
    struct writer writer = {0};
    put(&writer, 0, 4);
    put_rest(&writer, 0);
    struct profile *profile = load_written(&writer);
    ck_assert(profile_is_empty(profile) && !profile->origin->incomplete);
    profile_release(profile);
}

TEST(every_prefix_of_a_later_file_is_refused)
{
    struct buffer file = read_data("hhvm/header-c.jit");
    for (size_t size = 20; size <= file.size; size++)
        assert_refused(span_first(buffer_span(&file), size), "HHVM 4.18 or later");
    buffer_free(&file);
}

#ifdef WITH_JSON

TEST(a_trace_gives_its_known_counts)
{
    struct profile *profile = load_data("hhvm/print-profiles.txt");
    ck_assert_str_eq(profile->origin->version, "print_profiles trace");
    ck_assert(profile->origin->containment && !profile->origin->incomplete);
    ck_assert_int_eq(grand_total(profile, "count"), 16800);
    ck_assert_int_eq(function_cost(profile, "count", "src/Cart.hack").total, 10800);
    ck_assert_int_eq(function_cost(profile, "count", "Shop\\Cart::add+bc0").self, 3900 + 1300);
    profile_release(profile);
}

TEST(a_trace_cut_within_a_line_is_incomplete)
{
    assert_prefixes_are_safe("hhvm/print-profiles.txt", 0);
    struct buffer file = read_data("hhvm/print-profiles.txt");
    for (size_t size = 1; size < file.size; size++) {
        struct error error = {0};
        struct profile *profile = load_bytes(span_first(buffer_span(&file), size), NULL, &error);
        bool is_between_lines = file.data[size - 1] == '\n' || file.data[size] == '\n';
        if (profile && !profile->origin->incomplete != is_between_lines)
            ck_abort_msg("a cut at %zu is misjudged", size);
        profile_release(profile);
    }
    buffer_free(&file);
}

static void assert_note(const struct profile *profile, node_id node, const char *key,
                        const char *expected)
{
    const struct detail *note =
        detail_find(details_of(&profile->details, node), profile->symbols, span_of(key));
    ck_assert_str_eq(note ? symbols_string(profile->symbols, note->text).data : "", expected);
}

#define RECORD(members) "json:{\"file_path\":\"\",\"function_name\":\"f\"," members "}\n"
#define TRANSLATION(start, end)                                                                    \
    RECORD("\"translation_weight\":1,\"start_bytecode_offset\":" #start                            \
           ",\"end_bytecode_offset\":" #end)
#define TARGET(offset, profile)                                                                    \
    RECORD("\"profile_raw_name\":\"T\",\"start_bytecode_offset\":" #offset ",\"profile\""          \
           ":" profile)

TEST(a_target_profile_goes_to_the_translation_that_encloses_it)
{
    struct profile *profile =
        load_text(TARGET(12, "{\"a\":[1,{\"b\":\"]\"}],\"c\":null}") TRANSLATION(0, 40)
                      TRANSLATION(10, 20) TARGET(30, "null") TARGET(41, "{\"d\":\"\\u0041\"}"));
    assert_tree(profile, "count", "[unknown]=0(f=0(f+bc0=1 f+bc10=1))");
    assert_note(profile, 2, "target profile", "T at bc 41: d A");
    assert_note(profile, 3, "target profile", "T at bc 30: nothing seen");
    assert_note(profile, 4, "target profile", "T at bc 12: a [1,{\"b\":\"]\"}], c null");
    profile_release(profile);
}

TEST(a_trace_without_offsets_goes_by_lines)
{
    struct profile *profile =
        load_text("Deserializing\n" RECORD(
            "\"translation_weight\":7,\"start_line_number\":3,\"end_line_nunber\":5")
                      RECORD("\"profile_raw_name\":\"T\",\"line_number\":4,\"profile\":null"));
    assert_tree(profile, "count", "[unknown]=0(f=0(f+line3=7))");
    assert_note(profile, 2, "target profile", "T on line 4: nothing seen");
    assert_note(profile, 3, "translation", "lines 3-5; count 7");
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(a_weight_that_is_no_count_is_not_passed_over)
{
    struct profile *profile = load_text(TRANSLATION(0, 4) RECORD("\"translation_weight\":-3"));
    ck_assert_ptr_nonnull(strstr(profile->origin->incomplete, ":2: could not read"));
    profile_release(profile);
    assert_refused(SPAN(RECORD("oops")), ":1: not valid JSON");
}

#else

TEST(a_trace_needs_json)
{
    assert_refused(SPAN("json:{\"function_name\":\"f\"}\n"), "--without-json");
}

#endif
