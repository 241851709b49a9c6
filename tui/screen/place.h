/* Keeping the user's place from one scene to the next. */
#pragma once

#include "tui/screen/scene.h"

/* Opens and selects rows in a tree that has just been made. */
void keep_place(const struct scene_request *request, struct scene *scene, enum tree_id id);
