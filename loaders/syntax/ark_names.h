/* The names that ArkCompiler generates. */
#pragma once

#include "model/base/span.h"

/* The name of a method, "#SCOPES#name", or of a module, "&path&", as the source has it. Any other
 * name stays as it is. */
struct span ark_source_name(struct span name);
