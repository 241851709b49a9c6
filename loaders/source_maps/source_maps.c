#include "loaders/source_maps/source_maps.h"

#include "loaders/source_maps/finder.h"

/* A line with more segments than this is minified, and is not worth a walk for each frame. */
enum { MOST_SEGMENTS_WALKED = 500 };

struct source_maps {
    struct map_finder finder;
    struct key_table third_party; /* the builder's strings for the paths of such sources */
};

struct source_maps *source_maps_open(struct load *load)
{
    struct source_maps *maps = xcalloc(1, sizeof *maps);
    maps->finder.load = load;
    return maps;
}

void source_maps_close(struct source_maps *maps)
{
    if (!maps)
        return;
    map_finder_report(&maps->finder);
    map_finder_free(&maps->finder);
    key_table_free(&maps->third_party);
    free(maps);
}

/* Returns the path of a segment's source, and keeps what the map knows of that source. */
static struct span use_source(struct source_maps *maps, const struct source_map *map,
                              const struct segment *segment)
{
    struct builder *builder = maps->finder.load->builder;
    const struct map_source *source = &map->sources.items[segment->source];
    struct span path = span_of(source->path);
    builder_origin(builder)->has_used_source_maps = true;
    if (source->content.size)
        origin_embed_source(builder_origin(builder), path,
                            (struct embedded_source){source->content, span_of(map->path)});
    if (source->is_third_party)
        key_table_intern(&maps->third_party, symbols_intern_string(builder_symbols(builder), path));
    return path;
}

static void start_at(struct function_spec *function, const struct segment *segment)
{
    function->line = segment->original.line + 1;
    function->discriminator = segment->original.column + 1;
}

static size_t utf16_length(struct span text)
{
    size_t length = 0;
    while (text.size) {
        struct character character = text_decode(text);
        length += character.code > UINT16_MAX ? 2 : 1;
        text = span_skip(text, character.size);
    }
    return length;
}

/* V8 gives the place of the parameters, so the name at that segment may be a parameter's. A name
 * is the function's only if it stands where V8's own does: in "function f(" or in "f=x=>". */
static struct span original_name(const struct source_map *map, const struct segment *segment,
                                 uint32_t column, struct span generated)
{
    size_t length = utf16_length(generated);
    if (!length)
        return generated;
    struct span name = source_map_name(map, segment);
    if (name.size && !span_equal(name, SPAN("async")) && segment->start.column + length == column)
        return name;
    const struct segment *previous = segment - 1; /* the first has no source, so this is not it */
    name = source_map_name(map, previous);
    bool is_assigned = name.size && previous->start.line == segment->start.line &&
                       previous->start.column + length + 1 == segment->start.column;
    return is_assigned ? name : generated;
}

const struct source_map *source_maps_remap_v8(struct source_maps *maps,
                                              struct function_spec *function)
{
    if (!function->line || !function->discriminator)
        return NULL;
    struct text_place place = {function->line - 1, (uint32_t)function->discriminator - 1};
    const struct source_map *map = map_finder_for_script(&maps->finder, function->file);
    const struct segment *segment = map ? source_map_find(map, place) : NULL;
    if (!segment)
        return NULL;
    function->name = original_name(map, segment, place.column, function->name);
    function->file = use_source(maps, map, segment);
    start_at(function, segment);
    return map;
}

struct site_spec source_maps_line(struct source_maps *maps, const struct source_map *map,
                                  uint32_t line)
{
    const struct segment *found = NULL;
    const struct segment *last =
        mappings_find(&map->segments, (struct text_place){line - 1, UINT32_MAX});
    for (const struct segment *segment = last;
         segment && segment > map->segments.list.items && segment->start.line == line - 1;
         segment--) {
        if (last - segment > MOST_SEGMENTS_WALKED)
            return (struct site_spec){0};
        if (!source_map_has_source(map, segment))
            continue;
        if (found &&
            (found->source != segment->source || found->original.line != segment->original.line))
            return (struct site_spec){0};
        found = segment;
    }
    return found
               ? (struct site_spec){found->original.line + 1, .file = use_source(maps, map, found)}
               : (struct site_spec){0};
}

/* The name that Metro gives to the function around a segment's place in its source, or empty. */
static struct span enclosing_name(const struct source_map *map, const struct segment *segment)
{
    const struct mappings *functions = &map->sources.items[segment->source].functions;
    return source_map_name(map, mappings_find(functions, segment->original));
}

/* Bytecode starts a function with a few instructions that have no source. */
static const struct segment *find_start(const struct source_map *map, struct text_place start,
                                        const struct segment *running)
{
    const struct segment *segment = mappings_find(&map->segments, start);
    for (int steps = 0; steps < MOST_SEGMENTS_WALKED && segment && segment < running &&
                        !source_map_has_source(map, segment);
         steps++)
        segment++;
    return segment && segment->start.line == start.line && source_map_has_source(map, segment)
               ? segment
               : NULL;
}

/* Hermes gives the place that was running, which may be in code from another function that was
 * inlined. Where that function starts is not known. */
static void move_running(struct source_maps *maps, const struct source_map *map,
                         struct text_place start, struct text_place place,
                         struct function_spec *function, struct site_spec *site)
{
    const struct segment *running = map ? source_map_find(map, place) : NULL;
    if (!running)
        return;
    const struct segment *first = find_start(map, start, running);
    struct span name = enclosing_name(map, running);
    *function =
        (struct function_spec){name.size ? name : function->name, use_source(maps, map, running)};
    if (first && first->source == running->source && span_equal(enclosing_name(map, first), name))
        start_at(function, first);
    *site = (struct site_spec){running->original.line + 1, running->original.column + 1};
}

void source_maps_move_hermes(struct source_maps *maps, struct function_spec *function,
                             uint32_t column, struct site_spec *site)
{
    if (site->line && site->column)
        move_running(maps, map_finder_for_script(&maps->finder, function->file),
                     (struct text_place){function->line - 1, column - 1},
                     (struct text_place){site->line - 1, site->column - 1}, function, site);
}

void source_maps_move_bytecode(struct source_maps *maps, struct function_spec *function,
                               uint32_t address, struct site_spec *site)
{
    if (site->offset <= UINT32_MAX - address)
        move_running(maps, map_finder_for_bytecode(&maps->finder), (struct text_place){0, address},
                     (struct text_place){0, address + (uint32_t)site->offset}, function, site);
}

void source_maps_note(const struct source_maps *maps, node_id stack, label_set labels)
{
    if (!maps->third_party.keys.count)
        return;
    struct builder *builder = maps->finder.load->builder;
    frame_id frame = builder_stacks(builder)->nodes[stack].frame;
    if (key_table_find(&maps->third_party, frame_function(builder_symbols(builder), frame)->file) !=
        NO_KEY)
        builder_sample_detail(
            builder, builder_sample(builder, stack, labels),
            &(struct detail_spec){SPAN("source"), DETAIL_ANY, SPAN("third-party")});
}
