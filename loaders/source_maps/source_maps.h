/* Gives the frames of generated JavaScript their original names, files and lines. A frame that no
 * map covers stays as it is. Texts in the results live until source_maps_close(). */
#pragma once

#include "loaders/loader.h"

struct source_maps;
struct source_map;

struct source_maps *source_maps_open(struct load *load);

/* Warns if the user named maps and none was used, and frees them all. */
void source_maps_close(struct source_maps *maps);

/* A function as V8 describes it, with its column plus one as the discriminator. Returns the map
 * that has moved it, or NULL. */
const struct source_map *source_maps_remap_v8(struct source_maps *maps,
                                              struct function_spec *function);

/* Where a whole line of the map's script came from. Lines count from 1. The result has no line if
 * it holds code from several, as a minified one does. */
struct site_spec source_maps_line(struct source_maps *maps, const struct source_map *map,
                                  uint32_t line);

/* A frame of Hermes in a script, whose function starts at its line and this column, from 1. */
void source_maps_move_hermes(struct source_maps *maps, struct function_spec *function,
                             uint32_t column, struct site_spec *site);

/* A frame of Hermes in bytecode, whose function starts at this address. */
void source_maps_move_bytecode(struct source_maps *maps, struct function_spec *function,
                               uint32_t address, struct site_spec *site);

/* Notes on a stack that its function is in a source that a map calls third-party, if it is. */
void source_maps_note(const struct source_maps *maps, node_id stack, label_set labels);
