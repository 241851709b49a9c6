/* Reading a file through a program. */
#pragma once

#include "loaders/input/program.h"
#include "loaders/loader.h"

/* The first of the user's converters that matches the path, or NULL. */
const struct converter *converter_for(const char *path, struct converter_list converters);

/* Makes what the converter prints for load->path the input of the load. */
bool convert_file(struct load *load, const struct converter *converter);

/* Replaces the input of the load with what the program prints. Its arguments may hold the
 * placeholder, which stands for `path`. `advice` follows the message if it cannot be started. */
bool convert_with(struct load *load, struct program program, const char *path, const char *advice);
