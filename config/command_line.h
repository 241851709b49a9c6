/* Settings as flags. */
#pragma once

#include "config/settings.h"

/* Applies the configuration files and then the flags. The settings borrow the names of files. */
bool command_line_parse(struct settings *settings, int argc, char **argv, struct error *error);

/* Appends " --flag VALUE", quoted for a shell, for each setting that shapes rows and was set. */
void command_line_describe(const struct settings *settings, struct buffer *out);

/* Appends the text as one word for a POSIX shell. Controls are spelled out, never written. */
void command_line_add_word(struct buffer *out, struct span text);

/* Appends the files, each after a space, with --vs in its place. */
void command_line_add_files(const struct settings *settings, struct buffer *out);
