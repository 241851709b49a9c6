/* Keeping the user's place from one scene to the next. */
#pragma once

#include "tui/screen/scene.h"

/* Opens and selects rows in a tree that has just been made. */
void keep_place(const struct scene_request *request, struct scene *scene, enum tree_id id);

/* A selection, in terms that hold for any scene of the same profile and filters. All zeros is none.
 */
struct bookmark {
    node_id node; /* of the filtered tree, if the view was top-down */
    function_id function;
};

struct bookmark bookmark_of(const struct scene *scene);
void bookmark_select(struct scene *scene, struct bookmark bookmark);
