/* LLVM's heap profiles, raw and indexed, and the counters that share the indexed container. */
#include "loaders/formats/memprof/counters.h"
#include "loaders/formats/memprof/indexed.h"
#include "loaders/formats/memprof/raw.h"

#define INDEXED_MAGIC SPAN("\xfflprofi\x81")
#define RAW_COUNTERS_MAGIC SPAN("\x81rforpl\xff")
#define RAW_COUNTERS_MAGIC_32_BIT SPAN("\x81Rforpl\xff")

static bool is_raw_counters(struct span bytes)
{
    return span_starts_with(bytes, RAW_COUNTERS_MAGIC) ||
           span_starts_with(bytes, RAW_COUNTERS_MAGIC_32_BIT);
}

static enum bid bid(const struct head *head)
{
    bool is_ours = span_starts_with(head->bytes, INDEXED_MAGIC) ||
                   span_starts_with(head->bytes, RAW_MAGIC) || is_raw_counters(head->bytes);
    return is_ours ? BID_MAGIC : BID_NO;
}

/* The header has only ever grown at its end, so a later version is worth a try. */
static void mention_later_version(struct load *load, uint32_t version)
{
    struct error cause = load->error;
    if (error_is_set(&cause))
        error_at(&load->error, cause.position,
                 "this is .profdata version %u, and reading it as version %d failed: %s", version,
                 NEWEST_CONTAINER, cause.message);
    else
        load_warn(load,
                  ".profdata version %u is newer than ncprof knows, and was read as version %d",
                  version, NEWEST_CONTAINER);
}

static void load_container(struct load *load, struct cursor file, const struct binaries *binaries)
{
    struct container container = container_read(file);
    if (container.memprof_offset)
        indexed_load(load, &container, binaries);
    else
        counters_load(load, &container);
    container_check_end(&container, load);
    const char *second = span_search(file.rest, INDEXED_MAGIC);
    if (second)
        load_incomplete(
            load, at_byte((uint64_t)(second - file.file.data)),
            "a second .profdata starts here, and was not read: keep profiles in separate files");
    if (container.version > NEWEST_CONTAINER)
        mention_later_version(load, container.version);
}

static bool load_memprof(struct load *load)
{
    struct binaries binaries;
    if (!binaries_open(&binaries, load))
        return false;
    struct cursor file = cursor_over(input_peek_all(load->input), &load->error);
    if (span_take_prefix(&file.rest, INDEXED_MAGIC))
        load_container(load, file, &binaries);
    else if (is_raw_counters(file.rest))
        error_set(&load->error, "this file holds raw counters: convert it with 'llvm-profdata "
                                "merge -o app.profdata FILE'");
    else
        raw_load(load, file, &binaries);
    binaries_close(&binaries);
    return cursor_ok(&file);
}

const struct loader loader_memprof = {
    .name = "memprof",
    .summary = "LLVM MemProf heap profiles, raw or indexed, and .profdata counters",
    .bid = bid,
    .load = load_memprof,
};
