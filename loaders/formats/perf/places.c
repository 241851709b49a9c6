#include "loaders/formats/perf/places.h"

#include "model/builder/graft.h"
#include "model/identity/identity.h"
#include "model/identity/packages.h"

struct home {
    string_id file;
    uint64_t offset;
};

struct homes {
    string_id *modules;       /* by function */
    struct key_table symbols; /* pairs of name and module */
    ARRAY(struct home) list;
};

void perf_extents_add(struct perf_extents *extents, struct span module, struct perf_extent extent)
{
    pthread_mutex_lock(&extents->lock);
    uint32_t id = string_table_intern(&extents->modules, module);
    array_extend(&extents->list, id + 1, PERF_NO_EXTENT);
    perf_extent_widen(&extents->list.items[id], extent);
    pthread_mutex_unlock(&extents->lock);
}

void perf_extents_free(struct perf_extents *extents)
{
    string_table_free(&extents->modules);
    array_free(&extents->list);
}

/* Samples rarely reach the ends of a module, so it is taken to go on for a quarter each way. */
static struct span module_at(const struct perf_extents *extents, uint64_t address)
{
    struct span found = SPAN("");
    for (size_t i = 0; i < extents->list.count; i++) {
        struct perf_extent extent = extents->list.items[i];
        uint64_t distance =
            address < extent.low ? extent.low - address : address - MIN(address, extent.high);
        if (!extents->modules.strings.items[i].size || extent.low > extent.high ||
            distance > (extent.high - extent.low) / 4 + (1 << PERF_ADDRESS_SHIFT))
            continue;
        if (found.size)
            return SPAN("");
        found = extents->modules.strings.items[i];
    }
    return found;
}

/* By function, for the caller to free: its module as it is settled, a string of the same symbols.
 */
static string_id *find_modules(struct symbols *symbols, const struct perf_extents *extents)
{
    string_id *modules = xmalloc(symbols->functions.count, sizeof *modules);
    for (function_id id = 0; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        modules[id] =
            function->discriminator
                ? symbols_intern_string(
                      symbols, module_at(extents, function->discriminator << PERF_ADDRESS_SHIFT))
                : function->module;
    }
    return modules;
}

static struct home *home_of(struct homes *homes, const struct symbols *symbols, frame_id frame)
{
    uint64_t key = key_of_pair(frame_function(symbols, frame)->name,
                               homes->modules[frame_function_id(symbols, frame)]);
    uint32_t id = key_table_intern(&homes->symbols, key);
    if (id == homes->list.count)
        array_push(&homes->list, (struct home){NO_STRING, 0});
    return &homes->list.items[id];
}

static bool is_borrowed_from_library(const struct symbols *symbols, frame_id frame)
{
    struct function_spec function =
        symbols_function_spec(symbols, frame_function_id(symbols, frame));
    if (!span_search(function.file, SPAN("/include/c++/")) &&
        !span_starts_with(function.file, SPAN("/rustc/")))
        return false;
    struct span package = package_of(&function);
    return !span_equal(package, SPAN("std")) && !span_equal(package, SPAN("core")) &&
           !span_equal(package, SPAN("alloc")) && !span_starts_with(package, SPAN("__")) &&
           symbols->sites.items[frame].has_offset;
}

static void find_homes(const struct symbols *symbols, struct homes *homes)
{
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++) {
        const struct function *function = frame_function(symbols, frame);
        const struct site *site = &symbols->sites.items[frame];
        if (!function->file || frame == function->frame || is_borrowed_from_library(symbols, frame))
            continue;
        struct home *home = home_of(homes, symbols, frame);
        uint64_t offset = site->has_offset ? site->offset : UINT64_MAX;
        if (!home->file || offset < home->offset)
            *home = (struct home){function->file, offset};
    }
}

static frame_id move_home(struct builder *builder, const struct symbols *symbols, frame_id frame,
                          void *context)
{
    struct homes *homes = context;
    struct function_spec spec = symbols_function_spec(symbols, frame_function_id(symbols, frame));
    struct site_spec site = symbols_site_spec(symbols, frame);
    site.file = site.line ? spec.file : SPAN("");
    spec.file = symbols_string(symbols, home_of(homes, symbols, frame)->file);
    spec.module = symbols_string(symbols, homes->modules[frame_function_id(symbols, frame)]);
    spec.discriminator = 0;
    return builder_site(builder, builder_function(builder, &spec), &site);
}

struct builder *perf_settle_places(struct builder *builder, const struct perf_extents *extents)
{
    if (!(identity_parts(builder_symbols(builder)) & (IDENTITY_FILE | IDENTITY_POSITION)))
        return builder;
    struct homes homes = {find_modules(builder_symbols(builder), extents)};
    find_homes(builder_symbols(builder), &homes);
    builder = graft_moved(builder, move_home, &homes);
    free(homes.modules);
    key_table_free(&homes.symbols);
    array_free(&homes.list);
    return builder;
}
