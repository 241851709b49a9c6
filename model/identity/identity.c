#include "model/identity/identity.h"

#include "model/identity/pairing.h"

struct identities {
    struct builder *builder;
    struct identity_rules rules;
    struct path_table paths;
    struct entries known;
    struct namer namer;
};

/* The adding of one profile. */
struct addition {
    struct identities *identities;
    const struct recording *recording;
    struct entries *known, added;
    struct symbols *symbols; /* the builder's */
};

unsigned identity_parts(const struct symbols *symbols)
{
    unsigned parts = 0;
    for (size_t id = 0; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        parts |= (function->file ? IDENTITY_FILE : 0U) | (function->module ? IDENTITY_MODULE : 0U) |
                 (function->line || function->discriminator ? IDENTITY_POSITION : 0U);
    }
    return parts;
}

static void enter(struct entries *entries, struct entry entry)
{
    function_id id = (function_id)entries->list.count;
    array_extend(&entries->last_named, entry.name + 1, NO_FUNCTION);
    entry.previous_namesake = entries->last_named.items[entry.name];
    entries->last_named.items[entry.name] = id;
    array_push(&entries->list, entry);
    if (entry.name_without_id)
        array_push(&entries->with_ids, id);
}

static void entries_free(struct entries *entries)
{
    array_free(&entries->list);
    array_free(&entries->last_named);
    array_free(&entries->with_ids);
}

struct identities *identities_new(struct builder *builder, struct identity_rules rules)
{
    struct identities *identities = xmalloc(1, sizeof *identities);
    *identities = (struct identities){builder, rules};
    array_push(&identities->known.list, (struct entry){0});
    return identities;
}

void identities_free(struct identities *identities)
{
    path_table_free(&identities->paths);
    entries_free(&identities->known);
    namer_free(&identities->namer);
    free(identities);
}

static struct entry describe(struct addition *addition, function_id id)
{
    struct identities *identities = addition->identities;
    struct function_spec spec = symbols_function_spec(addition->recording->symbols, id);
    struct entry entry = {symbols_intern_string(addition->symbols, spec.name),
                          .kind = spec.flags & FUNCTION_KIND_FLAGS};
    if (identities->rules.parts & IDENTITY_FILE)
        entry.file = symbols_intern_string(addition->symbols, spec.file);
    if (identities->rules.parts & IDENTITY_MODULE)
        entry.module = symbols_intern_string(addition->symbols, spec.module);
    if (identities->rules.parts & IDENTITY_POSITION)
        entry.position = namesake_position(spec.line, spec.discriminator);
    path_table_add(&identities->paths, entry.file);
    path_table_add(&identities->paths, entry.module);
    bool is_plain_label = (spec.flags & FUNCTION_GROUP) && !(spec.flags & FUNCTION_TRACK);
    if (!spec.file.size && !spec.module.size && !is_plain_label) {
        struct span plain =
            name_across_runs(&identities->namer, spec.name, spec.flags & FUNCTION_GROUP);
        if (plain.size != spec.name.size)
            entry.name_without_id = symbols_intern_string(addition->symbols, plain);
    }
    return entry;
}

/* The first of the counterparts lends them its file and line. */
static frame_id settle_function(struct addition *addition, function_id id)
{
    struct entry *list = addition->added.list.items;
    struct entry *entry = &list[list[id].same_as ? list[id].same_as : id];
    struct function_spec spec = symbols_function_spec(addition->recording->symbols, id);
    if (!entry->counterpart) {
        enter(addition->known,
              (struct entry){entry->name, entry->file, entry->module, entry->name_without_id,
                             entry->kind, entry->position});
        entry->counterpart = (function_id)addition->symbols->functions.count;
        /* After a shift, it can be where the other profile has a namesake. */
        while (frame_function_id(addition->symbols,
                                 symbols_intern_function(addition->symbols, &spec)) !=
               entry->counterpart)
            spec.discriminator++;
    }
    addition->known->list.items[entry->counterpart].counterpart = NO_FUNCTION;
    struct function *function = &addition->symbols->functions.items[entry->counterpart];
    function->flags |= spec.flags;
    return function->frame;
}

static string_id site_file(const struct addition *addition, frame_id frame)
{
    const struct symbols *source = addition->recording->symbols;
    return symbols_intern_string(addition->symbols,
                                 symbols_string(source, source->sites.items[frame].file));
}

static frame_id settle_site(const struct addition *addition, frame_id frame, frame_id function)
{
    struct site_spec site = symbols_site_spec(addition->recording->symbols, frame);
    if (addition->identities->rules.keeps_sites)
        return symbols_intern_site(addition->symbols, function, &site);
    uint32_t from = frame_function(addition->recording->symbols, frame)->line,
             to = frame_function(addition->symbols, function)->line;
    bool moves = from && to && site.line >= from && !site.file.size;
    string_id file = path_table_resolve(&addition->identities->paths, site_file(addition, frame));
    return symbols_intern_site(addition->symbols, function,
                               &(struct site_spec){moves ? site.line - from + to : site.line,
                                                   .file = symbols_string(addition->symbols, file),
                                                   .is_inlined = site.is_inlined});
}

frame_id *identities_add(struct identities *identities, const struct recording *recording)
{
    const struct symbols *source = recording->symbols;
    struct addition addition = {identities, recording, &identities->known,
                                .symbols = builder_symbols(identities->builder)};
    array_reserve(&addition.added.list, source->functions.count);
    array_push(&addition.added.list, (struct entry){0});
    for (function_id id = 1; id < source->functions.count; id++)
        enter(&addition.added, describe(&addition, id));
    for (frame_id frame = 0; frame < symbols_frame_count(source); frame++)
        if (source->sites.items[frame].file && !identities->rules.keeps_sites)
            path_table_add(&identities->paths, site_file(&addition, frame));
    pair_functions(&(struct pairing_spec){
        .known = addition.known,
        .added = &addition.added,
        .builder = identities->builder,
        .recording = recording,
        .paths = &identities->paths,
        .is_one_program = identities->rules.is_one_program,
        .drops_parts = identity_parts(source) & ~identities->rules.parts,
    });

    frame_id *frames = xcalloc(symbols_frame_count(source), sizeof *frames);
    for (frame_id frame = NO_FRAME + 1; frame < symbols_frame_count(source); frame++) {
        /* A function's own frame precedes those of its sites. */
        frame_id plain = frame_function(source, frame)->frame;
        frames[frame] = frame == plain
                            ? settle_function(&addition, frame_function_id(source, frame))
                            : settle_site(&addition, frame, frames[plain]);
    }
    path_table_settle(&identities->paths);
    entries_free(&addition.added);
    return frames;
}
