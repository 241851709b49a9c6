#include "loaders/perf/source_files.h"

#include "model/builder/graft.h"

struct home {
    string_id file;
    uint64_t offset;
};

struct homes {
    struct key_table symbols; /* pairs of name and module */
    ARRAY(struct home) list;
};

static struct home *home_of(struct homes *homes, const struct function *function)
{
    uint32_t id = key_table_intern(&homes->symbols, key_of_pair(function->name, function->module));
    if (id == homes->list.count)
        array_push(&homes->list, (struct home){NO_STRING, 0});
    return &homes->list.items[id];
}

static void find_homes(const struct symbols *symbols, struct homes *homes)
{
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++) {
        const struct function *function = frame_function(symbols, frame);
        const struct site *site = &symbols->sites.items[frame];
        if (!function->file)
            continue;
        struct home *home = home_of(homes, function);
        uint64_t offset = site->has_offset ? site->offset : UINT64_MAX;
        if (!home->file || offset < home->offset)
            *home = (struct home){function->file, offset};
    }
}

static frame_id move_home(struct builder *builder, const struct symbols *symbols, frame_id frame,
                          struct homes *homes)
{
    struct function_spec spec = symbols_function_spec(symbols, frame_function_id(symbols, frame));
    struct site_spec site = symbols_site_spec(symbols, frame);
    const struct function *function = frame_function(symbols, frame);
    string_id file = frame_is_group(symbols, frame) ? NO_STRING : home_of(homes, function)->file;
    if (file != function->file)
        site.line = 0;
    spec.file = symbols_string(symbols, file);
    return builder_site(builder, builder_function(builder, &spec), &site);
}

static struct builder *rebuild(struct builder *old, struct homes *homes)
{
    const struct symbols *symbols = old->profile->symbols;
    struct builder *builder = builder_new();
    builder->failure = old->failure;
    frame_id *frames = xmalloc(symbols_frame_count(symbols), sizeof *frames);
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++)
        frames[frame] = move_home(builder, symbols, frame, homes);
    metric_id *metrics = graft_all_metrics(builder, old->profile);
    graft_tree(builder, &(struct graft){old->profile, frames, metrics});
    free(metrics);
    free(frames);
    builder_free(old);
    return builder;
}

struct builder *perf_settle_source_files(struct builder *builder)
{
    struct homes homes = {0};
    find_homes(builder->profile->symbols, &homes);
    if (homes.list.count)
        builder = rebuild(builder, &homes);
    key_table_free(&homes.symbols);
    array_free(&homes.list);
    return builder;
}
