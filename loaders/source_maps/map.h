/* One source map (ECMA-426), which leads from generated JavaScript to its sources. */
#pragma once

#include "loaders/json/batch.h"
#include "loaders/source_maps/mappings.h"

struct map_source {
    char *path;          /* resolved against the map's folder; NULL if the map does not name it */
    struct span content; /* empty if the map does not hold it */
    bool is_third_party;
    struct mappings functions; /* Metro's names for the stretches of the source */
};

/* The sections of an index map are joined into one. */
struct source_map {
    char *path;
    struct span script;   /* the name of the generated file, if the map gives it */
    bool is_for_bytecode; /* its columns are addresses in Hermes's bytecode */
    ARRAY(struct map_source) sources;
    ARRAY(struct span) names;
    struct mappings segments;  /* the first has no source */
    struct json_batch storage; /* of the spans */
};

/* `path` is the file that held the text. On failure returns NULL and fills `error`. */
struct source_map *source_map_parse(struct span text, const char *path, struct error *error);
void source_map_free(struct source_map *map);

/* The segment that covers a generated place; NULL unless there is one, and it has a source. */
const struct segment *source_map_find(const struct source_map *map, struct text_place place);

bool source_map_has_source(const struct source_map *map, const struct segment *segment);

/* The original identifier at a segment, or empty. */
struct span source_map_name(const struct source_map *map, const struct segment *segment);
