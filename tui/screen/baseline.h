/* Comparing two parts of one recording: the pinned selection is OLD, and the present one is NEW. */
#pragma once

#include "tui/screen/scene.h"

/* Whether OLD is a part of the same samples, and not another file. */
bool baseline_is_pinned(const struct settings *settings, const struct recording *recording);

/* Makes the present range and labels those of OLD, or ends the comparison. */
void baseline_pin(struct settings *settings, const struct scene *scene);
void baseline_unpin(struct settings *settings);

/* Keeps a filter of NEW on this key from applying to OLD too, as it otherwise would. */
void baseline_keep_all_values(struct settings *settings, const char *key);

/* Whether OLD is scaled by just the ratio of the ranges' lengths, and that is not 1. */
bool baseline_scales_by_length(const struct scene *scene);

/* Updates that ratio in settings that will replace the scene's, unless the user has chosen another
 * scaling. */
void baseline_rescale(const struct scene *scene, struct settings *settings);
