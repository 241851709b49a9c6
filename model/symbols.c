#include "model/symbols.h"

#include "model/base/key_table.h"

static frame_id add_frame(struct symbols *symbols, function_id function, struct site site)
{
    array_push(&symbols->sites, site);
    array_push(&symbols->frame_groups, symbols->functions.items[function].flags & FUNCTION_GROUP);
    array_push(&symbols->frame_functions, function);
    return (frame_id)(symbols->sites.count - 1);
}

struct symbols *symbols_new(void)
{
    struct symbols *symbols = xcalloc(1, sizeof *symbols);
    string_table_intern(&symbols->strings, SPAN(""));
    symbols_intern_function(
        symbols, &(struct function_spec){SPAN("[no frame]"), .flags = FUNCTION_SYNTHETIC});
    return symbols;
}

struct symbols *symbols_extend(const struct symbols *original)
{
    struct symbols *symbols = xcalloc(1, sizeof *symbols);
    array_copy(&symbols->strings.strings, &original->strings.strings);
    symbols->strings.index = hash_index_copy(&original->strings.index);
    array_copy(&symbols->functions, &original->functions);
    array_copy(&symbols->sites, &original->sites);
    array_copy(&symbols->frame_functions, &original->frame_functions);
    array_copy(&symbols->frame_groups, &original->frame_groups);
    array_copy(&symbols->first_named, &original->first_named);
    symbols->function_index = hash_index_copy(&original->function_index);
    symbols->frame_index = hash_index_copy(&original->frame_index);
    return symbols;
}

void symbols_free(struct symbols *symbols)
{
    array_free(&symbols->frame_groups);
    string_table_free(&symbols->strings);
    array_free(&symbols->functions);
    array_free(&symbols->sites);
    array_free(&symbols->frame_functions);
    array_free(&symbols->first_named);
    hash_index_free(&symbols->function_index);
    hash_index_free(&symbols->frame_index);
    free(symbols);
}

string_id symbols_intern_string(struct symbols *symbols, struct span text)
{
    return text.size ? string_table_intern(&symbols->strings, text) : NO_STRING;
}

static uint64_t hash_triple(uint64_t a, uint64_t b, uint64_t c)
{
    return hash_number(a + hash_number(b + hash_number(c)));
}

static bool same_function(const struct function *a, const struct function *b)
{
    return a->name == b->name && a->file == b->file && a->module == b->module &&
           a->line == b->line && a->discriminator == b->discriminator &&
           !((a->flags ^ b->flags) & FUNCTION_KIND_FLAGS);
}

/* Gives a new function the next id. Most names have one function, which stays out of the index. */
static function_id find_function(struct symbols *symbols, const struct function *wanted)
{
    function_id next = (function_id)symbols->functions.count;
    array_extend(&symbols->first_named, wanted->name + 1, UINT32_MAX);
    function_id id = symbols->first_named.items[wanted->name];
    if (id == UINT32_MAX)
        return symbols->first_named.items[wanted->name] = next;
    if (same_function(&symbols->functions.items[id], wanted))
        return id;

    uint64_t hash = hash_triple(key_of_pair(wanted->name, wanted->file),
                                key_of_pair(wanted->module, wanted->line), wanted->discriminator);
    struct hash_probe probe = hash_index_probe(&symbols->function_index, hash);
    while (hash_probe_next(&probe, &id))
        if (same_function(&symbols->functions.items[id], wanted))
            return id;
    hash_probe_insert(&probe, next);
    return next;
}

frame_id symbols_intern_function(struct symbols *symbols, const struct function_spec *spec)
{
    struct function wanted = {
        .line = spec->line, .discriminator = spec->discriminator, .flags = spec->flags};
    wanted.name = symbols_intern_string(symbols, spec->name);
    wanted.file = symbols_intern_string(symbols, spec->file);
    wanted.module = symbols_intern_string(symbols, spec->module);

    function_id id = find_function(symbols, &wanted);
    if (id == symbols->functions.count) {
        array_push(&symbols->functions, wanted);
        symbols->functions.items[id].frame = add_frame(symbols, id, (struct site){0});
    }
    symbols->functions.items[id].flags |= wanted.flags;
    return symbols->functions.items[id].frame;
}

static bool same_site(const struct site *a, const struct site *b)
{
    return a->line == b->line && a->column == b->column && a->spelling == b->spelling &&
           a->variant == b->variant && a->offset == b->offset && a->has_offset == b->has_offset &&
           a->file == b->file && a->address == b->address && a->is_inlined == b->is_inlined;
}

frame_id symbols_intern_site(struct symbols *symbols, frame_id frame, const struct site_spec *site)
{
    function_id function = frame_function_id(symbols, frame);
    struct site wanted = {site->line,
                          site->column,
                          .offset = site->offset,
                          .has_offset = site->has_offset,
                          .address = site->address,
                          .is_inlined = site->is_inlined};
    symbols->functions.items[function].flags |=
        site->is_inlined ? FUNCTION_HAS_INLINED_SITES : FUNCTION_HAS_OWN_SITES;
    wanted.file = symbols_intern_string(symbols, site->file);
    if (wanted.file == symbols->functions.items[function].file)
        wanted.file = NO_STRING;
    wanted.spelling = symbols_intern_string(symbols, site->spelling);
    wanted.variant = site->variant.size ? symbols_intern_string(symbols, site->variant)
                                        : symbols->sites.items[frame].variant;
    if (same_site(&wanted, &(struct site){0}))
        return symbols->functions.items[function].frame;

    uint64_t hash = hash_triple(key_of_pair(function, wanted.spelling ^ wanted.variant << 8),
                                key_of_pair(wanted.line, wanted.column ^ wanted.file << 8),
                                wanted.offset ^ wanted.address << 16);
    struct hash_probe probe = hash_index_probe(&symbols->frame_index, hash);
    while (hash_probe_next(&probe, &frame))
        if (frame_function_id(symbols, frame) == function &&
            same_site(&symbols->sites.items[frame], &wanted))
            return frame;
    frame = add_frame(symbols, function, wanted);
    hash_probe_insert(&probe, frame);
    return frame;
}

struct function_spec symbols_function_spec(const struct symbols *symbols, function_id function)
{
    const struct function *known = &symbols->functions.items[function];
    return (struct function_spec){
        .name = symbols_string(symbols, known->name),
        .file = symbols_string(symbols, known->file),
        .module = symbols_string(symbols, known->module),
        .line = known->line,
        .flags = known->flags,
        .discriminator = known->discriminator,
    };
}

struct site_spec symbols_site_spec(const struct symbols *symbols, frame_id frame)
{
    const struct site *site = &symbols->sites.items[frame];
    return (struct site_spec){site->line,
                              site->column,
                              site->offset,
                              site->has_offset,
                              symbols_string(symbols, site->spelling),
                              symbols_string(symbols, site->variant),
                              symbols_string(symbols, site->file),
                              site->address,
                              site->is_inlined};
}

bool symbols_have_lines(const struct symbols *symbols)
{
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++)
        if (symbols->sites.items[frame].line)
            return true;
    return false;
}
