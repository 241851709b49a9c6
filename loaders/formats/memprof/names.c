#include "loaders/formats/memprof/names.h"

#include <inttypes.h>

#include "loaders/formats/memprof/counters.h"
#include "loaders/symbols/debug_info.h"
#include "loaders/symbols/demangle.h"

struct candidate {
    struct source_function source; /* it has no name until one is found */
    struct span module;
};

struct naming {
    struct key_table *guids;
    struct candidate *candidates; /* by the number of the GUID */
    size_t named_count;
    struct span module; /* of the binary being searched */
};

#ifdef WITH_SYMBOLS

/* From libiberty, which installs no header for it. */
void *md5_buffer(const char *bytes, size_t size, void *digest);

static uint32_t find_guid(struct key_table *guids, struct span name)
{
    uint64_t digest[2];
    md5_buffer(name.data, name.size, digest);
    struct cursor bytes = cursor_over((struct span){(const char *)digest, sizeof digest}, NULL);
    return key_table_find(guids, cursor_u64(&bytes));
}

#else

static uint32_t find_guid(struct key_table *guids, struct span name)
{
    (void)guids, (void)name;
    return NO_KEY;
}

#endif

/* Removes a last ".llvm.123" or ".part.0", as LLVM does before it hashes. */
static struct span canonical_name(struct span name)
{
    const struct span marks[] = {SPAN(".llvm"), SPAN(".part")};
    for (size_t i = 0; i < ARRAY_LEN(marks); i++) {
        const char *dot = span_find_last(name, '.');
        struct span before = dot ? span_between(name.data, dot) : SPAN("");
        if (span_take_suffix(&before, marks[i]))
            name = before;
    }
    return name;
}

/* NULL if the profile has no function of this name. */
static struct candidate *candidate_for(struct naming *naming, struct span name)
{
    uint32_t number = name.size ? find_guid(naming->guids, canonical_name(name)) : NO_KEY;
    return number == NO_KEY ? NULL : &naming->candidates[number];
}

static void accept_first(struct naming *naming, struct candidate *candidate,
                         struct source_function function)
{
    if (!candidate || candidate->source.name.size)
        return;
    function.name = canonical_name(function.name);
    *candidate = (struct candidate){function, naming->module};
    naming->named_count++;
}

static bool wants_function(void *naming, struct span name)
{
    return candidate_for(naming, name);
}

/* Static functions of one name share a GUID, as does a function in two builds. If their files or
 * lines differ, those become unknown. */
static void found_function(void *naming, const struct source_function *function)
{
    struct candidate *candidate = candidate_for(naming, function->name);
    accept_first(naming, candidate, *function);
    struct source_function *known = &candidate->source;
    if (!span_equal(span_base_name(known->file), span_base_name(function->file)))
        *known = (struct source_function){known->name, SPAN("")};
    if (known->line != function->line)
        known->line = 0;
}

/* DWARF comes first, as it alone has lines. The names live in `debug_infos`, by binary. */
static void search_binaries(struct naming *naming, const struct binaries *binaries,
                            struct debug_info **debug_infos)
{
    for (size_t i = 0; i < binaries->count; i++) {
        naming->module = binaries->items[i].module;
        debug_infos[i] = debug_info_open(binaries->items[i].file, NULL);
        if (debug_infos[i])
            debug_info_search(debug_infos[i],
                              &(struct function_search){wants_function, found_function, naming});
    }
    for (size_t i = 0; i < binaries->count; i++) {
        const struct binary *binary = &binaries->items[i];
        naming->module = binary->module;
        for (size_t j = 0;
             j < binary->functions.symbols.count && naming->named_count < naming->guids->keys.count;
             j++) {
            struct span name = binary->functions.symbols.items[j].name;
            accept_first(naming, candidate_for(naming, name), (struct source_function){name});
        }
    }
}

static void search_counters(struct naming *naming, const struct container *container)
{
    naming->module = SPAN("");
    struct table table = table_open(&container->file, container->counters_index);
    for (struct counted_function function; counters_next(&table, &function);)
        accept_first(naming, candidate_for(naming, function.name),
                     (struct source_function){function.name});
}

static frame_id intern_function(struct builder *builder, const struct candidate *candidate,
                                uint64_t guid, struct buffer *scratch)
{
    const struct source_function *source = &candidate->source;
    struct function_spec spec = {demangle(source->name, scratch), source->file, candidate->module,
                                 source->line};
    if (!spec.name.size) {
        scratch->size = 0;
        buffer_printf(scratch, "0x%016" PRIx64, guid);
        spec.name = buffer_span(scratch);
    }
    return builder_function(builder, &spec);
}

frame_id *name_functions(struct load *load, const struct container *container,
                         const struct binaries *binaries, struct key_table *guids)
{
    size_t count = guids->keys.count;
    struct naming naming = {guids, xcalloc(count, sizeof *naming.candidates)};
    struct debug_info **debug_infos = xcalloc(binaries->count, sizeof(struct debug_info *));
    search_binaries(&naming, binaries, debug_infos);
    search_counters(&naming, container);
    if (naming.named_count < count)
        load_warn(
            load, "%zu of %zu functions are shown as hashes: %s", count - naming.named_count, count,
            binaries->count ? "check that --binary is the profiled program, with debug information"
                            : "to get names, give the profiled program with --binary FILE");

    frame_id *frames = xmalloc(count, sizeof *frames);
    struct buffer scratch = {0};
    for (size_t i = 0; i < count; i++)
        frames[i] =
            intern_function(load->builder, &naming.candidates[i], guids->keys.items[i], &scratch);
    buffer_free(&scratch);
    for (size_t i = 0; i < binaries->count; i++)
        debug_info_close(debug_infos[i]);
    free(debug_infos);
    free(naming.candidates);
    return frames;
}
