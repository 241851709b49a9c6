/* The `converters` section of the configuration. */
#pragma once

#include "config/settings.h"

extern const struct setting_type setting_type_converters;
