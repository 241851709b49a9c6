#include "loaders/formats/pstats/stats.h"

#include <math.h>

#include "loaders/formats/pstats/marshal.h"
#include "model/base/key_table.h"

enum { KEY_ITEMS = 3, CALLER_ITEMS = 4, ENTRY_ITEMS = 5 };

#define NANOSECONDS_IN_SECOND 1e9
#define MOST_SECONDS 9e9

struct reader {
    struct marshal marshal;
    struct stats *stats;
    ARRAY(uint32_t) shared_keys; /* by the id of a shared object: its key, or NO_KEY */
};

static bool fail_expecting(struct reader *reader, const char *what)
{
    return cursor_fail(&reader->marshal.cursor, "expected %s", what);
}

static int64_t count_of(struct reader *reader, struct marshal_value value)
{
    if (value.type != MARSHAL_INTEGER || value.integer < -1)
        return fail_expecting(reader, "a count of 0 or more");
    reader->stats->lacks_counts |= value.integer < 0;
    return MAX(value.integer, 0);
}

static int64_t time_of(struct reader *reader, struct marshal_value value)
{
    if (value.type != MARSHAL_REAL && value.type != MARSHAL_INTEGER)
        return fail_expecting(reader, "a time in seconds");
    double seconds = value.type == MARSHAL_REAL ? value.real : (double)value.integer;
    if (fabs(seconds) > MOST_SECONDS)
        return cursor_fail(&reader->marshal.cursor,
                           "a time overflows: it is past the limit of 2^63 ns");
    return llrint(seconds * NANOSECONDS_IN_SECOND);
}

static uint32_t add_key(struct reader *reader, struct marshal_value value)
{
    const struct marshal_value *items = marshal_items(&reader->marshal, value, KEY_ITEMS);
    if (!items || items[0].type != MARSHAL_STRING || items[1].type != MARSHAL_INTEGER ||
        items[2].type != MARSHAL_STRING)
        return fail_expecting(reader, "a function, as (file, line, name)");
    int64_t line = items[1].integer;
    array_push(&reader->stats->keys,
               (struct stats_key){items[0].text, items[2].text,
                                  line > 0 && line <= UINT32_MAX ? (uint32_t)line : 0});
    return (uint32_t)reader->stats->keys.count - 1;
}

static uint32_t key_of(struct reader *reader, struct marshal_value value)
{
    if (value.type != MARSHAL_TUPLE || value.id == MARSHAL_NOT_SHARED)
        return add_key(reader, value);
    array_extend(&reader->shared_keys, (size_t)value.id + 1, NO_KEY);
    uint32_t *key = &reader->shared_keys.items[value.id];
    if (*key == NO_KEY)
        *key = add_key(reader, value);
    return *key;
}

/* Gives the next key of a dictionary. Returns false at its end, or after a failure. */
static bool read_key(struct reader *reader, struct marshal_value *key)
{
    *key = marshal_read(&reader->marshal);
    return key->type != MARSHAL_END && key->type != MARSHAL_INVALID;
}

static void read_caller(struct reader *reader, uint32_t key)
{
    struct stats_caller caller = {key};
    struct marshal_value value = marshal_read(&reader->marshal);
    const struct marshal_value *items = marshal_items(&reader->marshal, value, CALLER_ITEMS);
    if (items) {
        int64_t first = count_of(reader, items[0]), second = count_of(reader, items[1]);
        caller.count = MAX(first, second);
        caller.total = time_of(reader, items[3]);
    } else if (value.type == MARSHAL_INTEGER) {
        caller.count = count_of(reader, value);
        reader->stats->has_untimed_callers = true;
    } else {
        fail_expecting(reader, "a caller's count, or its two counts and two times");
    }
    array_push(&reader->stats->callers, caller);
}

static void read_entry(struct reader *reader, uint32_t key)
{
    const struct marshal_value *items =
        marshal_items(&reader->marshal, marshal_read(&reader->marshal), ENTRY_ITEMS);
    if (!items || items[4].type != MARSHAL_DICTIONARY) {
        fail_expecting(reader, "a function's two counts, two times and callers");
        return;
    }
    struct stats_entry entry = {key};
    entry.counts[0] = count_of(reader, items[0]);
    entry.counts[1] = count_of(reader, items[1]);
    entry.self = time_of(reader, items[2]);
    entry.total = time_of(reader, items[3]);
    for (struct marshal_value caller; read_key(reader, &caller);)
        read_caller(reader, key_of(reader, caller));
    entry.callers_end = reader->stats->callers.count;
    if (cursor_ok(&reader->marshal.cursor))
        array_push(&reader->stats->entries, entry);
}

static bool is_sampled_mark(const struct marshal *marshal, struct marshal_value key)
{
    const struct marshal_value *name = marshal_items(marshal, key, 1);
    return name && name->type == MARSHAL_STRING && span_equal(name->text, SPAN("__sampled__"));
}

static void read_entries(struct reader *reader)
{
    struct marshal *marshal = &reader->marshal;
    if (marshal_read(marshal).type != MARSHAL_DICTIONARY)
        fail_expecting(reader, "the dictionary that Python's profilers write");
    for (struct marshal_value key; read_key(reader, &key);) {
        size_t whole_keys = reader->stats->keys.count;
        if (!is_sampled_mark(marshal, key))
            read_entry(reader, key_of(reader, key));
        else if (marshal_read(marshal).type == MARSHAL_CONSTANT)
            reader->stats->is_marked_sampled = true;
        else
            fail_expecting(reader, "True after '__sampled__'");
        if (!cursor_ok(&marshal->cursor))
            reader->stats->keys.count = whole_keys;
    }
}

bool stats_read(struct load *load, struct stats *stats)
{
    struct error error = {0};
    struct reader reader = {{cursor_over(input_peek_all(load->input), &error)}, stats};
    read_entries(&reader);
    marshal_free(&reader.marshal);
    array_free(&reader.shared_keys);
    if (cursor_more(&reader.marshal.cursor))
        return load_incomplete(load, at_byte(cursor_offset(&reader.marshal.cursor)),
                               "more data follows the profile, and was not read");
    if (reader.marshal.is_cut && stats->entries.count)
        return load_incomplete(load, error.position, "%s", error.message);
    load->error = error;
    return !error_is_set(&error);
}

/* A dictionary and the start of a key, or an empty dictionary. No text has the byte 3 there. */
bool stats_recognise(struct head head)
{
    struct span bytes = head.bytes;
    if (!span_take_prefix(&bytes, SPAN("{")) && !span_take_prefix(&bytes, SPAN("\xfb")))
        return false;
    return (head.is_whole && span_equal(bytes, SPAN("0"))) ||
           span_starts_with(bytes, SPAN("(\3\0\0\0")) || span_starts_with(bytes, SPAN(")\3")) ||
           span_starts_with(bytes, SPAN("\xa9\3"));
}

void stats_free(struct stats *stats)
{
    array_free(&stats->keys);
    array_free(&stats->entries);
    array_free(&stats->callers);
}
