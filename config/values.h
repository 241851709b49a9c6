/* The kinds of value that settings have. */
#pragma once

#include "config/settings.h"

extern const struct setting_type setting_type_switch, setting_type_number, setting_type_choice,
    setting_type_text, setting_type_paths, setting_type_pattern, setting_type_patterns,
    setting_type_filters, setting_type_renames, setting_type_columns, setting_type_time,
    setting_type_count, setting_type_percent, setting_type_normalize;

/* Whether it is a valid regular expression. */
bool check_pattern(const char *text, struct error *error);
