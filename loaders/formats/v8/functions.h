/* The functions of a V8 profile, moved to their sources where a source map covers them. */
#pragma once

#include "loaders/source_maps/source_maps.h"

struct v8_function {
    frame_id frame;               /* NO_FRAME for "(root)" */
    const struct source_map *map; /* that has moved it, or NULL */
};

/* All zeros is none. */
struct v8_functions {
    struct string_table descriptions; /* of those met so far */
    ARRAY(struct v8_function) list;   /* by description */
    struct buffer description;
};

/* The function that V8 describes so, with its column plus one as the discriminator. */
struct v8_function v8_function_of(struct v8_functions *functions, struct source_maps *maps,
                                  struct builder *builder, const struct function_spec *spec);

/* The frame at a line of the function's script. */
frame_id v8_function_site(struct v8_function function, struct source_maps *maps,
                          struct builder *builder, uint32_t line);

void v8_functions_free(struct v8_functions *functions);
