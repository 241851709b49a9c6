/* Everything that ncprof does with a profile when there is no screen. */
#pragma once

#include "config/settings.h"
#include "tui/print/output.h"

/* Loads, filters and prints as the settings say. */
enum exit_status print_run(const struct settings *settings);

/* Prints a profile that has been loaded and projected, to the settings' output. */
bool print_profile(const struct settings *settings, struct profile *loaded,
                   struct profile *projected, struct error *error);

/* The same, but it can be cancelled, and text ends with the command that would print it. */
bool print_with_command(const struct settings *settings, struct profile *loaded,
                        struct profile *projected, const char *command,
                        const struct progress *progress, struct error *error);

/* The format that the settings ask for, by name or by the extension of their output. */
enum format print_format(const struct settings *settings);

/* Whether the command line asks for a format other than this. A file's default does not count. */
bool print_demands_other_format(const struct settings *settings, enum format format);

/* Opens the settings' output, unless that would replace a profile with what was made of it. */
bool print_open_output(const struct settings *settings, struct output *output, struct error *error);

/* --info */
enum exit_status print_info(const struct settings *settings);
