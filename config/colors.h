/* How each part of the screen looks, and the `colors` section of the configuration. */
#pragma once

#include "config/settings.h"

enum role {
#define ROLE(id, ...) ROLE_##id,
#include "config/colors.def"
#undef ROLE
    ROLE_COUNT,
};

struct role_info {
    const char *name, *style, *help;
};

extern const struct role_info role_table[ROLE_COUNT];

enum emphasis {
    EMPHASIS_BOLD = 1 << 0,
    EMPHASIS_DIM = 1 << 1,
    EMPHASIS_UNDERLINE = 1 << 2,
    EMPHASIS_REVERSE = 1 << 3,
};

enum { DEFAULT_COLOR = -1 };

struct style {
    short foreground, background; /* of the 256 that terminals number, or DEFAULT_COLOR */
    unsigned emphasis;
};

struct style style_of(const struct settings *settings, enum role role);

extern const struct setting_type setting_type_colors;
