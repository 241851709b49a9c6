/* The kinds of value that select and group samples. */
#pragma once

#include "config/settings.h"

extern const struct setting_type setting_type_range, setting_type_labels, setting_type_label_keys,
    setting_type_slices;
