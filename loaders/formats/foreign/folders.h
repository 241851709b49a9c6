/* Recordings that are folders. */
#pragma once

#include "model/base/error.h"

/* If the path, which could not be opened, is such a recording, replaces the error by one that names
 * it. */
void foreign_explain_folder(const char *path, struct error *error);
