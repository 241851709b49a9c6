/* Everything that a key can do: the one table behind keys, the help screen and the manual. */
#pragma once

enum action {
#define ACTION(id, ...) ACTION_##id,
#include "config/actions.def"
#undef ACTION
    ACTION_COUNT,
    ACTION_NONE = ACTION_COUNT,
};

struct action_info {
    const char *name;
    const char *keys; /* the default ones, as the user would name them, with spaces between */
    const char *group, *help;
};

extern const struct action_info action_table[ACTION_COUNT];
