/* The strongly connected components of a directed graph. */
#pragma once

#include "model/base/key_table.h"

/* `edges` holds (from, to) pairs of points below `point_count`. Returns, for the caller to free, a
 * leader for each point: points that can reach each other have the same, which is one of them. */
uint32_t *cycles_find_leaders(size_t point_count, const struct key_table *edges);
