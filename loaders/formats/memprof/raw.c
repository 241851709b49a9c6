#include "loaders/formats/memprof/raw.h"

#include <inttypes.h>

#include "loaders/formats/memprof/addresses.h"
#include "loaders/formats/memprof/allocations.h"
#include "loaders/formats/memprof/words.h"
#include "model/base/limits.h"

enum { NEWEST_VERSION = 5, HEADER_BYTES = 48 };

static const struct layout {
    unsigned field_count;
    bool has_build_ids;
    size_t histogram_cell_bytes;
} layouts[NEWEST_VERSION + 1] = {
    [1] = {19, false, 0}, [2] = {25, false, 0}, [3] = {25, true, 0},
    [4] = {27, true, 8},  [5] = {27, true, 2},
};

struct dump {
    uint64_t version;
    struct cursor segments, contexts, stacks;
};

struct reader {
    struct load *load;
    const struct binaries *binaries;
    uint64_t version;
    struct allocations allocations;
    struct key_table stack_ids;
    ARRAY(node_id) leaves;         /* by stack */
    struct symbolizer *symbolizer; /* NULL without binaries */
    struct stack_batch batch;
    ARRAY(uint32_t) batched; /* the numbers of its stacks */
};

static struct cursor section_at(struct cursor dump, uint64_t offset)
{
    cursor_bytes(&dump, offset);
    return dump;
}

static struct dump take_dump(struct cursor *file)
{
    struct cursor header = *file;
    if (!span_equal(cursor_bytes(&header, RAW_MAGIC.size), RAW_MAGIC))
        cursor_fail(file, "expected a raw MemProf dump, found other bytes");
    struct dump dump = {.version = cursor_u64(&header)};
    if (!dump.version || dump.version > NEWEST_VERSION)
        cursor_fail(file, "this is raw MemProf version %" PRIu64 "; ncprof reads versions 1 to %d",
                    dump.version, NEWEST_VERSION);
    uint64_t size = cursor_u64(&header);
    if (size < HEADER_BYTES)
        cursor_fail(file, "a dump cannot be %" PRIu64 " bytes long: the file is damaged", size);
    struct cursor whole = cursor_take(file, size);
    dump.segments = section_at(whole, cursor_u64(&header));
    dump.contexts = section_at(whole, cursor_u64(&header));
    dump.stacks = section_at(whole, cursor_u64(&header));
    return dump;
}

static struct cursor take_stack(struct cursor *stacks)
{
    struct cursor stack = take_words(stacks, "frames");
    if (stack.rest.size / sizeof(uint64_t) > LIMIT_STACK_DEPTH)
        cursor_fail(&stack, "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
    return stack;
}

static void place_stacks(struct reader *reader)
{
    node_id *leaves = stack_batch_flush(&reader->batch, reader->load->builder);
    array_extend(&reader->leaves, reader->stack_ids.keys.count, ROOT_NODE);
    for (size_t i = 0; i < reader->batched.count; i++)
        reader->leaves.items[reader->batched.items[i]] = leaves[i];
    reader->batched.count = 0;
    free(leaves);
}

static void read_stacks(struct reader *reader, struct cursor stacks,
                        const struct segments *segments)
{
    struct addresses addresses = {reader->load->builder, segments, reader->symbolizer};
    for (uint64_t left = cursor_u64(&stacks); left && cursor_ok(&stacks); left--) {
        array_push(&reader->batched, key_table_intern(&reader->stack_ids, cursor_u64(&stacks)));
        addresses_add_stack(&addresses, take_stack(&stacks), &reader->batch);
        if (stack_batch_end_stack(&reader->batch))
            place_stacks(reader);
    }
    place_stacks(reader);
    stack_batch_free(&reader->batch);
    array_free(&reader->batched);
    if (addresses.lacks_functions)
        load_warn(reader->load, "some functions have no debug information, so their cost goes to "
                                "their callers: build with -g or -fdebug-info-for-profiling");
    addresses_free(&addresses);
}

/* The loader and the C++ library allocate before main(). LLVM leaves that out of the profile. */
static void note_outside_allocation(struct reader *reader, struct span statistics)
{
    uint64_t bytes = schema_value(&reader->allocations.schema, statistics, FIELD_BYTES);
    builder_detail(reader->load->builder, ROOT_NODE,
                   &(struct detail_spec){SPAN("allocated outside the program"), DETAIL_SUM,
                                         .number = (int64_t)MIN(bytes, INT64_MAX),
                                         .unit = UNIT_BYTES});
    builder_detail(reader->load->builder, ROOT_NODE,
                   &(struct detail_spec){SPAN("left out"), DETAIL_ANY, .is_caveat = true,
                                         .text = SPAN("allocations outside the program")});
}

static void read_context(struct reader *reader, struct cursor *contexts)
{
    const struct schema *schema = &reader->allocations.schema;
    uint32_t stack = key_table_find(&reader->stack_ids, cursor_u64(contexts));
    if (stack >= reader->leaves.count) {
        cursor_fail(contexts, "an allocation has a stack that is not defined: the file is damaged");
        return;
    }
    struct cursor statistics = cursor_take(contexts, schema->size);
    if (!cursor_ok(contexts))
        return;
    cursor_bytes(contexts, schema_value(schema, statistics.rest, FIELD_HISTOGRAM_CELLS) *
                               layouts[reader->version].histogram_cell_bytes);
    node_id leaf = reader->leaves.items[stack];
    if (leaf == ROOT_NODE && reader->binaries->count)
        note_outside_allocation(reader, statistics.rest);
    else
        allocations_add(&reader->allocations, leaf, statistics);
}

static void read_dump(struct reader *reader, struct dump dump)
{
    struct segments segments = {0};
    segments_read(&segments, dump.segments, layouts[reader->version].has_build_ids);
    if (cursor_ok(&dump.segments) &&
        segments_match(&segments, reader->binaries, &reader->load->error))
        read_stacks(reader, dump.stacks, &segments);
    segments_free(&segments);
    size_t left = cursor_count(&dump.contexts, cursor_u64(&dump.contexts),
                               reader->allocations.schema.size, "contexts");
    for (; left && cursor_ok(&dump.contexts); left--)
        read_context(reader, &dump.contexts);
}

/* What precedes a dump that was cut short is still good. */
static bool is_followed_by_dump(struct reader *reader, struct cursor file)
{
    if (!cursor_more(&file))
        return false;
    struct error damage = {0};
    file.error = &damage;
    struct cursor start = file;
    if (take_dump(&file).version != reader->version)
        cursor_fail(&start, "this dump has a different version from the first");
    if (error_is_set(&damage))
        load_incomplete(reader->load, damage.position, "%s", damage.message);
    return !error_is_set(&damage);
}

static void warn_of_missing_names(struct load *load, const struct binaries *binaries)
{
    if (!binaries->count)
        load_warn(
            load,
            "functions are shown as addresses: to get names, give the profiled program with "
            "--binary FILE. As in LLVM, the total then leaves out allocations outside the program");
    else if (builder_stacks(load->builder)->count == 1 && !builder_is_empty(load->builder))
        load_warn(load, "no allocation comes from code that --binary has debug information for");
}

void raw_load(struct load *load, struct cursor file, const struct binaries *binaries)
{
    struct dump first = take_dump(&file);
    if (!cursor_ok(&file))
        return;
    struct schema schema = {0};
    for (unsigned field = 1; field <= layouts[first.version].field_count; field++)
        schema_add(&schema, field);
    struct reader reader = {load, binaries, first.version, allocations_start(load, &schema)};
    if (binaries->count && !(reader.symbolizer = symbolizer_new(load)))
        return;
    read_dump(&reader, first);
    while (is_followed_by_dump(&reader, file))
        read_dump(&reader, take_dump(&file));
    if (reader.symbolizer)
        symbolizer_report(reader.symbolizer, "allocations");
    symbolizer_free(reader.symbolizer);
    key_table_free(&reader.stack_ids);
    array_free(&reader.leaves);
    load_set_version(load, "raw %" PRIu64, first.version);
    warn_of_missing_names(load, binaries);
}
