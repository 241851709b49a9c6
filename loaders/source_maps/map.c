#include "loaders/source_maps/map.h"

#include "loaders/json/document.h"
#include "loaders/source_maps/url.h"

enum {
    MAP_VERSION,
    SCRIPT,
    SOURCE_ROOT,
    SOURCES,
    CONTENTS,
    NAMES,
    MAPPINGS,
    IGNORE_LIST,
    OLD_IGNORE_LIST,
    SECTIONS,
    OFFSET,
    LINE,
    COLUMN,
    MAP,
    FUNCTION_MAPS,
    BYTECODE_OFFSETS,
};

static const struct json_key keys[] = {
    [MAP_VERSION] = JSON_KEY("version"),
    [SCRIPT] = JSON_KEY("file"),
    [SOURCE_ROOT] = JSON_KEY("sourceRoot"),
    [SOURCES] = JSON_KEY("sources"),
    [CONTENTS] = JSON_KEY("sourcesContent"),
    [NAMES] = JSON_KEY("names"),
    [MAPPINGS] = JSON_KEY("mappings"),
    [IGNORE_LIST] = JSON_KEY("ignoreList"),
    [OLD_IGNORE_LIST] = JSON_KEY("x_google_ignoreList"),
    [SECTIONS] = JSON_KEY("sections"),
    [OFFSET] = JSON_KEY("offset"),
    [LINE] = JSON_KEY("line"),
    [COLUMN] = JSON_KEY("column"),
    [MAP] = JSON_KEY("map"),
    [FUNCTION_MAPS] = JSON_KEY("x_facebook_sources"),
    [BYTECODE_OFFSETS] = JSON_KEY("x_hermes_function_offsets"),
};

struct reader {
    struct source_map *map;
    const char *path;
    struct error *error;
};

static bool fail(const struct reader *reader, const struct json_value *value, const char *expected)
{
    return error_at(reader->error, json_batch_position(&reader->map->storage, value->offset),
                    "expected %s", expected);
}

static struct index_range read_names(struct source_map *map, const struct json_value *object)
{
    size_t first = map->names.count;
    const struct json_value *names = json_get(object, NAMES);
    JSON_FOR_EACH (name, names)
        array_push(&map->names, json_text(name));
    return (struct index_range){first, map->names.count - first};
}

static char *resolve_source(const struct reader *reader, struct span root, struct span source)
{
    struct buffer url = {0};
    buffer_add(&url, root);
    if (root.size && !span_ends_with(root, SPAN("/")))
        buffer_add_char(&url, '/');
    buffer_add(&url, source);
    char *path = url_resolve(buffer_span(&url), reader->path);
    buffer_free(&url);
    return path;
}

/* Appends to the map's sources, from the lists that run in parallel. */
static bool read_sources(const struct reader *reader, const struct json_value *object)
{
    struct source_map *map = reader->map;
    struct span root = json_text(json_get(object, SOURCE_ROOT));
    const struct json_value *sources = json_get(object, SOURCES),
                            *contents = json_get(object, CONTENTS),
                            *function_maps = json_get(object, FUNCTION_MAPS);
    const struct json_value *content = json_after(contents, NULL),
                            *function_map = json_after(function_maps, NULL);
    JSON_FOR_EACH (source, sources) {
        char *path =
            json_is(source, JSON_STRING) ? resolve_source(reader, root, json_text(source)) : NULL;
        array_push(&map->sources, (struct map_source){path, json_text(content)});
        const struct json_value *functions = json_after(function_map, NULL);
        if (!mappings_decode_functions(&array_last(&map->sources).functions,
                                       json_text(json_get(functions, MAPPINGS)),
                                       read_names(map, functions), reader->error))
            return false;
        content = content ? json_after(contents, content) : NULL;
        function_map = function_map ? json_after(function_maps, function_map) : NULL;
    }
    return true;
}

static void read_ignore_list(struct source_map *map, const struct json_value *object,
                             struct index_range sources)
{
    const struct json_value *list = json_get(object, IGNORE_LIST);
    list = list ? list : json_get(object, OLD_IGNORE_LIST);
    uint64_t index;
    JSON_FOR_EACH (item, list)
        if (parse_u64(json_text(item), &index) && index < sources.count)
            map->sources.items[sources.first + index].is_third_party = true;
}

static bool read_plain_map(const struct reader *reader, const struct json_value *object,
                           struct text_place offset)
{
    struct source_map *map = reader->map;
    const struct json_value *mappings = json_get(object, MAPPINGS);
    if (!json_is(mappings, JSON_STRING))
        return fail(reader, object, "a map with 'mappings'");
    struct index_range sources = {map->sources.count}, names = read_names(map, object);
    if (!read_sources(reader, object))
        return false;
    sources.count = map->sources.count - sources.first;
    read_ignore_list(map, object, sources);
    return mappings_decode(&map->segments, json_text(mappings), offset, sources, names,
                           reader->error);
}

static bool read_coordinate(const struct json_value *section, unsigned key, uint32_t *coordinate)
{
    *coordinate = json_ordinal(json_get(json_get(section, OFFSET), key), 0) - 1;
    return *coordinate <= INT32_MAX;
}

static bool read_sections(const struct reader *reader, const struct json_value *sections)
{
    struct text_place previous = {0}, offset;
    JSON_FOR_EACH (section, sections) {
        if (!json_get(section, MAP) || !read_coordinate(section, LINE, &offset.line) ||
            !read_coordinate(section, COLUMN, &offset.column))
            return fail(reader, section, "a section with an 'offset' and a 'map'");
        if (text_place_compare(offset, previous) < 0)
            return fail(reader, section, "sections in the order of their offsets");
        if (!read_plain_map(reader, json_get(section, MAP), offset))
            return false;
        previous = offset;
    }
    return true;
}

static bool read_root(const struct reader *reader, const struct json_value *root)
{
    if (json_ordinal(json_get(root, MAP_VERSION), 1) != 3)
        return fail(reader, root, "a source map of version 3");
    reader->map->script = json_text(json_get(root, SCRIPT));
    reader->map->is_for_bytecode = json_get(root, BYTECODE_OFFSETS) != NULL;
    const struct json_value *sections = json_get(root, SECTIONS);
    return sections ? read_sections(reader, sections)
                    : read_plain_map(reader, root, (struct text_place){0});
}

struct source_map *source_map_parse(struct span text, const char *path, struct error *error)
{
    struct source_map *map = xcalloc(1, sizeof *map);
    map->path = xstrdup(path);
    const struct json_value *root =
        json_parse_document(&map->storage, text, JSON_KEYS(keys), error);
    if (root && read_root(&(struct reader){map, path, error}, root))
        return map;
    source_map_free(map);
    return NULL;
}

void source_map_free(struct source_map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->sources.count; i++) {
        free(map->sources.items[i].path);
        array_free(&map->sources.items[i].functions.list);
    }
    array_free(&map->sources);
    array_free(&map->names);
    array_free(&map->segments.list);
    json_batch_free(&map->storage);
    free(map->path);
    free(map);
}

bool source_map_has_source(const struct source_map *map, const struct segment *segment)
{
    return segment->source != NO_INDEX && map->sources.items[segment->source].path;
}

const struct segment *source_map_find(const struct source_map *map, struct text_place place)
{
    const struct segment *segment = mappings_find(&map->segments, place);
    return segment && segment->start.line == place.line && source_map_has_source(map, segment)
               ? segment
               : NULL;
}

struct span source_map_name(const struct source_map *map, const struct segment *segment)
{
    return segment && segment->name != NO_INDEX ? map->names.items[segment->name] : SPAN("");
}
