#include "loaders/formats/memprof/indexed.h"

#include <inttypes.h>

#include "loaders/formats/memprof/allocations.h"
#include "loaders/formats/memprof/names.h"
#include "loaders/formats/memprof/stacks.h"
#include "loaders/formats/memprof/table.h"
#include "model/builder/stack_batch.h"

enum {
    NEWEST_VERSION = 4,
    LOWEST_OFFSET = 24, /* version 0 has no number, and starts with an offset */
};

struct allocation_site {
    struct cursor statistics;
    uint32_t copies;
};

struct reader {
    struct load *load;
    struct schema schema;
    struct allocations allocations;
    struct stored_stacks stacks;
    void (*take_stack)(struct stored_stacks *stacks, struct cursor *site);
    uint64_t records_index;
    frame_id *frames; /* by stored frame */
    struct stack_batch batch;
    ARRAY(struct allocation_site) sites; /* by stack of the batch */

    struct key_table repeated; /* contexts that are stored several times */
    ARRAY(uint32_t) copies_seen;
};

static void read_schema(struct reader *reader, struct cursor *section)
{
    for (uint64_t left = cursor_u64(section); left && cursor_ok(section); left--) {
        struct cursor place = *section;
        uint64_t field = cursor_u64(section);
        if (!schema_add(&reader->schema, field))
            cursor_fail(&place, "the schema has the unknown or repeated field %" PRIu64, field);
    }
}

/* Up to version 2, frames and stacks are in hash tables. */
static void read_tables(struct reader *reader, struct cursor *section, uint64_t version)
{
    reader->records_index = cursor_u64(section);
    uint64_t frames_payload = cursor_u64(section);
    stored_stacks_read_frame_table(&reader->stacks, section, frames_payload, cursor_u64(section));
    if (version == 2) {
        cursor_u64(section); /* the payload of the stacks */
        stored_stacks_read_stack_table(&reader->stacks, section, cursor_u64(section));
    }
    read_schema(reader, section);
    reader->take_stack = version == 2 ? stored_stacks_take_stack_id : stored_stacks_take_frame_ids;
}

static struct cursor take_up_to(struct cursor *section, uint64_t offset)
{
    if (offset < cursor_offset(section))
        cursor_fail(section, "two parts of the profile overlap: the file is damaged");
    return cursor_take(section, offset - cursor_offset(section));
}

static void read_arrays(struct reader *reader, struct cursor *section, uint64_t version)
{
    uint64_t radix_offset = cursor_u64(section);
    uint64_t records_payload = cursor_u64(section);
    reader->records_index = cursor_u64(section);
    if (version == 4) {
        cursor_u64(section); /* accesses to global data, which have no stacks */
        cursor_bytes(section, cursor_u32(section) * sizeof(uint64_t)); /* a summary */
    }
    read_schema(reader, section);
    struct cursor frame_array = take_up_to(section, radix_offset);
    stored_stacks_read_arrays(&reader->stacks, frame_array, take_up_to(section, records_payload));
    reader->take_stack = stored_stacks_take_radix_position;
}

/* Reads all but the records, and returns the version. */
static uint64_t read_layout(struct reader *reader, struct cursor section)
{
    struct cursor start = section;
    uint64_t version = cursor_u64(&section);
    if (version >= LOWEST_OFFSET) {
        read_tables(reader, &start, 0);
        return 0;
    }
    if (!version || version > NEWEST_VERSION)
        cursor_fail(&start, "this is MemProf version %" PRIu64 "; ncprof reads versions 0 to %d",
                    version, NEWEST_VERSION);
    else
        (version <= 2 ? read_tables : read_arrays)(reader, &section, version);
    return version;
}

/* If the function's first line is unknown, the line offset alone still tells sites apart. */
static void intern_frames(struct reader *reader, const frame_id *functions)
{
    struct builder *builder = reader->load->builder;
    reader->frames = xmalloc(reader->stacks.frames.count, sizeof *reader->frames);
    for (size_t i = 0; i < reader->stacks.frames.count; i++) {
        const struct stored_frame *stored = &reader->stacks.frames.items[i];
        frame_id function = functions[stored->function];
        uint32_t first_line = frame_function(builder_symbols(builder), function)->line;
        struct site_spec site = {.column = stored->column};
        if (first_line)
            site.line = first_line + stored->line_offset;
        else
            site.offset = stored->line_offset;
        reader->frames[i] = builder_site(builder, function, &site);
    }
}

/* A context is stored under each function from its leaf up to the first that is not inlined. Those
 * under the leaf's function count, and this returns how many of them there are for one context:
 * more than one if that function was inlined into itself, and none in the record of another. */
static uint32_t copies_to_count(const struct stored_stacks *stacks, uint32_t function)
{
    uint32_t copies = 0;
    for (size_t i = 0; i < stacks->current.count; i++) {
        const struct stored_frame *frame = &stacks->frames.items[stacks->current.items[i]];
        copies += frame->function == function;
        if (!copies || !frame->is_inlined)
            break;
    }
    return copies;
}

/* Distinct contexts can be equal in every byte, so this keeps every Nth one, not just the first. */
static bool is_first_copy(struct reader *reader, node_id node, uint32_t copies)
{
    uint32_t context = key_table_intern(&reader->repeated, key_of_pair(node, copies));
    if (context == reader->copies_seen.count)
        array_push(&reader->copies_seen, 0);
    return reader->copies_seen.items[context]++ % copies == 0;
}

static void add_sites(struct reader *reader)
{
    node_id *leaves = stack_batch_flush(&reader->batch, reader->load->builder);
    for (size_t i = 0; i < reader->sites.count; i++) {
        const struct allocation_site *site = &reader->sites.items[i];
        if (site->copies == 1 || is_first_copy(reader, leaves[i], site->copies))
            allocations_add(&reader->allocations, leaves[i], site->statistics);
    }
    reader->sites.count = 0;
    free(leaves);
}

static void read_site(struct reader *reader, struct cursor *record, uint32_t function)
{
    const struct stored_stacks *stacks = &reader->stacks;
    reader->take_stack(&reader->stacks, record);
    struct allocation_site site = {cursor_take(record, reader->schema.size),
                                   copies_to_count(stacks, function)};
    if (!site.copies)
        return;
    array_push(&reader->sites, site);
    for (size_t i = 0; i < stacks->current.count; i++)
        array_push(&reader->batch.frames, reader->frames[stacks->current.items[i]]);
    if (stack_batch_end_stack(&reader->batch))
        add_sites(reader);
}

/* The call sites that follow the allocation sites of a record carry no values. */
static void read_record(struct reader *reader, struct cursor *item)
{
    /* LLVM's main branch briefly left out the size of the key; no record is as small as that. */
    uint64_t size = cursor_u64(item);
    if (size == sizeof(uint64_t))
        size = cursor_u64(item);
    uint32_t function = key_table_find(&reader->stacks.guids, cursor_u64(item));
    struct cursor record = cursor_take(item, size);
    size_t left = cursor_count(&record, cursor_u64(&record), sizeof(uint32_t) + reader->schema.size,
                               "allocation sites");
    if (left && function == NO_KEY)
        cursor_fail(&record,
                    "a function has allocations but is not in any stack: the file is damaged");
    for (; left && cursor_ok(&record); left--)
        read_site(reader, &record, function);
}

void indexed_load(struct load *load, const struct container *container,
                  const struct binaries *binaries)
{
    struct reader reader = {.load = load};
    uint64_t version = read_layout(&reader, cursor_at(&container->file, container->memprof_offset));
    if (cursor_ok(&container->file)) {
        load_set_version(load, "indexed %" PRIu64 "%s, container %u", version,
                         reader.stacks.has_short_frames ? " with short frames" : "",
                         container->version);
        frame_id *functions = name_functions(load, container, binaries, &reader.stacks.guids);
        intern_frames(&reader, functions);
        free(functions);
        reader.allocations = allocations_start(load, &reader.schema);
        struct table records = table_open(&container->file, reader.records_index);
        while (table_next(&records))
            read_record(&reader, &records.item);
        add_sites(&reader);
    }
    stack_batch_free(&reader.batch);
    array_free(&reader.sites);
    stored_stacks_free(&reader.stacks);
    free(reader.frames);
    key_table_free(&reader.repeated);
    array_free(&reader.copies_seen);
}
