/* The activity strip: the whole run, the range in it, and when the selected function ran. */
#pragma once

#include "tui/screen/scene.h"

enum { STRIP_LINES = 2 };

bool strip_is_shown(const struct scene *scene);
struct axis strip_axis(const struct scene *scene);
/* A period that is being dragged over, if it has a length, is marked in place of the range. */
void strip_draw(const struct scene *scene, struct interval dragged, int line);
