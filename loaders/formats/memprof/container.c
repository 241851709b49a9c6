#include "loaders/formats/memprof/container.h"

#include "loaders/formats/memprof/words.h"

enum { OLDEST_CONTAINER = 3 };
enum flag_bit { IR_COUNTERS_BIT = 56, MEMPROF_BIT = 62, TRACES_BIT = 63 };

static uint64_t offset_since(struct cursor *header, uint32_t version, uint32_t first_version)
{
    return version >= first_version ? cursor_u64(header) : 0;
}

struct container container_read(struct cursor file)
{
    struct cursor header = file;
    uint64_t word = cursor_u64(&header);
    uint32_t version = (uint32_t)word;
    if (version < OLDEST_CONTAINER)
        cursor_fail(&file, "this is .profdata version %u; ncprof reads versions %d to %d", version,
                    OLDEST_CONTAINER, NEWEST_CONTAINER);
    cursor_bytes(&header, 2 * sizeof(uint64_t)); /* unused, and the kind of hash */

    struct container container = {file, version, .counts_ir = word >> IR_COUNTERS_BIT & 1};
    container.counters_index = cursor_u64(&header);
    container.memprof_offset = offset_since(&header, version, 8);
    container.binary_ids_offset = offset_since(&header, version, 9);
    container.traces_offset = offset_since(&header, version, 10);
    container.vtable_names_offset = offset_since(&header, version, 12);
    if (!(word >> MEMPROF_BIT & 1))
        container.memprof_offset = 0;
    if (!(word >> TRACES_BIT & 1))
        container.traces_offset = 0;
    return container;
}

static void skip_sized_section(const struct cursor *file, uint64_t offset)
{
    struct cursor section = cursor_at(file, offset);
    size_t size = cursor_bytes(&section, cursor_u64(&section)).size;
    cursor_bytes(&section, -size % sizeof(uint64_t));
}

static void skip_traces(const struct cursor *file, uint64_t offset)
{
    struct cursor section = cursor_at(file, offset);
    uint64_t count = cursor_u64(&section);
    cursor_u64(&section); /* how many there were before sampling */
    for (; count && cursor_ok(&section); count--) {
        cursor_u64(&section); /* the weight */
        take_words(&section, "functions");
    }
}

void container_check_end(const struct container *container, struct load *load)
{
    struct error error = {0};
    struct cursor file = cursor_over(container->file.file, &error);
    if (container->binary_ids_offset)
        skip_sized_section(&file, container->binary_ids_offset);
    if (container->vtable_names_offset)
        skip_sized_section(&file, container->vtable_names_offset);
    if (container->traces_offset)
        skip_traces(&file, container->traces_offset);
    if (error_is_set(&error))
        load_incomplete(load, error.position, "%s", error.message);
}
