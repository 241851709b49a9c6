/* What --help says. */
#pragma once

#include "config/settings.h"

void help_write(struct buffer *out);

/* Appends "-o, --output FILE" or "--[no-]dedup". */
void help_add_synopsis(struct buffer *out, const struct setting *setting);

/* Appends the setting's help, and its choices if it has some. */
void help_add_description(struct buffer *out, const struct setting *setting);
