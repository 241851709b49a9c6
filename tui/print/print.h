/* Everything that ncprof does with a profile when there is no screen. */
#pragma once

#include "config/settings.h"
#include "tui/output/output.h"

/* Loads, filters and prints as the settings say. */
enum exit_status print_run(const struct settings *settings);

struct print_job {
    const struct settings *settings;
    struct recording *recording;
    /* Each of these may be NULL. */
    struct buffer *warnings; /* gets a line for each pattern that matches nothing */
    const char *command;     /* that would print the same; text ends with it */
    const struct progress *progress;
};

/* Selects from a recording and filters that, and prints it or the verdicts on it. */
enum exit_status print_profile(const struct print_job *given, struct error *error);

/* The format that the settings ask for, by name or by the extension of their output. */
enum format print_format(const struct settings *settings);

/* Whether the command line asks for a format other than this. A file's default does not count. */
bool print_demands_other_format(const struct settings *settings, enum format format);

/* Fails if the settings' output is an input, or names a compression that is not written. */
bool print_check_output(const struct settings *settings, struct error *error);

/* Opens that output, unless it fails that check or names a format that is not written. */
bool print_open_output(const struct settings *settings, struct output *output, struct error *error);

/* --info */
enum exit_status print_info(const struct settings *settings);
