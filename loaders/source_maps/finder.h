/* Finds the source map of each script in a profile. It reads only regular files, and never
 * uses the network. A map that cannot be used gives a warning. */
#pragma once

#include "loaders/loader.h"
#include "loaders/source_maps/map.h"

/* A usable map that the user named. */
struct given_map {
    uint32_t index;
    const char *spelling;
};

/* All zeros, but for the load, is a finder that has not looked yet. */
struct map_finder {
    struct load *load;
    struct string_table paths;       /* of the maps, and of the scripts that hold theirs */
    ARRAY(struct source_map *) maps; /* by path; NULL where it is unusable */
    ARRAY(struct given_map) given;
    bool has_read_given, has_matched_given;
    struct string_table urls;
    ARRAY(const struct source_map *) by_url;
};

/* The map of the script at a URL, or NULL. It lives as long as the finder. */
const struct source_map *map_finder_for_script(struct map_finder *finder, struct span url);

/* The same for Hermes's bytecode, which has no name. */
const struct source_map *map_finder_for_bytecode(struct map_finder *finder);

/* Warns if the user named maps and none was of use. */
void map_finder_report(struct map_finder *finder);

void map_finder_free(struct map_finder *finder);
