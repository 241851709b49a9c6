/* A V8 profile while it is being read, from a file of its own or from pieces in a trace. */
#pragma once

#include "loaders/formats/v8/functions.h"
#include "loaders/formats/v8/lines.h"
#include "loaders/json/id_tree.h"

enum { MICROSECOND_DIGITS = 3, SECOND_DIGITS = 9 }; /* the shifts that give nanoseconds */

/* A reader of such a profile has these first among its keys. */
enum v8_key {
    V8_ID,
    V8_CALL_FRAME,
    V8_FUNCTION_NAME,
    V8_URL,
    V8_LINE,
    V8_COLUMN,
    V8_HIT_COUNT,
    V8_CHILDREN,
    V8_PARENT,
    V8_NODES,
    V8_SAMPLES,
    V8_TIME_DELTAS,
    V8_POSITION_TICKS,
    V8_TICKS_LINE,
    V8_TICKS,
    V8_KEY_COUNT
};

#define V8_KEYS                                                                                    \
    [V8_ID] = JSON_KEY("id"), [V8_CALL_FRAME] = JSON_KEY("callFrame"),                             \
    [V8_FUNCTION_NAME] = JSON_KEY("functionName"), [V8_URL] = JSON_KEY("url"),                     \
    [V8_LINE] = JSON_KEY("lineNumber"), [V8_COLUMN] = JSON_KEY("columnNumber"),                    \
    [V8_HIT_COUNT] = JSON_KEY("hitCount"), [V8_CHILDREN] = JSON_KEY("children"),                   \
    [V8_PARENT] = JSON_KEY("parent"), [V8_NODES] = JSON_KEY("nodes"),                              \
    [V8_SAMPLES] = JSON_KEY("samples"), [V8_TIME_DELTAS] = JSON_KEY("timeDeltas"),                 \
    [V8_POSITION_TICKS] = JSON_KEY("positionTicks"), [V8_TICKS_LINE] = JSON_KEY("line"),           \
    [V8_TICKS] = JSON_KEY("ticks")

/* All zeros, but for the maps, is an empty profile. Times are in nanoseconds. */
struct v8_profile {
    struct source_maps *maps; /* borrowed */
    struct v8_functions functions;
    struct v8_lines lines;
    struct id_tree tree;     /* a node's count is its hitCount, or its selfSize */
    ARRAY(uint32_t) samples; /* indexes in the tree */
    ARRAY(int64_t) times;
    bool has_timestamps; /* the times are moments, and not distances from the one before */
    int64_t start;       /* from which the first distance counts */
    int64_t duration;    /* shared among the samples if they have no times; 0 if unknown */

    label_set labels; /* of all its samples */
};

/* Visitors of the items of "nodes", "samples", and "timeDeltas" or "timestamps". */
json_visitor v8_read_node, v8_read_sample, v8_read_time;

/* These read a "head", the root of nested nodes: of the old form, or of a heap profile. */
void v8_read_nested_nodes(struct json *json, struct v8_profile *profile);
void v8_read_heap_nodes(struct json *json, struct v8_profile *profile, unsigned size_key);

/* An item of "positionTicks". */
struct v8_ticks {
    uint32_t line, count; /* 0 if it is not given */
};

struct function_spec v8_call_frame(const struct json_value *call_frame);
struct v8_ticks v8_ticks_of(const struct json_value *item);
void v8_add_ticks(struct v8_profile *profile, struct builder *builder, uint32_t node,
                  struct v8_function function, struct v8_ticks ticks);

/* Adds the tree to the builder. v8_build() does so itself. */
bool v8_place_nodes(struct v8_profile *profile, struct load *load);

/* Adds the samples, with the metrics `samples` and, if times are known, `time_name`.
 * Another profile has counted the time before `*covered_until`, which moves on to this one's end.
 */
bool v8_build(struct v8_profile *profile, struct load *load, const char *time_name,
              int64_t *covered_until);

void v8_free(struct v8_profile *profile);
