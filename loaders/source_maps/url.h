/* The URLs by which profiles name scripts, scripts their maps, and maps their sources. */
#pragma once

#include "model/base/span.h"

/* Whether it starts as "https:", "webpack:" and "node:" do. */
bool url_has_scheme(struct span url);

/* Without any "?query" or "#fragment". */
struct span url_without_query(struct span url);

/* The path that a URL in the file at the absolute path `base` leads to, without "." and "..", for
 * the caller to free. A URL with a scheme stays as it is. */
char *url_resolve(struct span url, const char *base);
