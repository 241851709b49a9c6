/* Copies a template from standard input to standard output, and replaces each line "@PART@" with
 * what the tables of settings, actions, colours and loaders say. */
#include <stdio.h>
#include <string.h>

#include "docs/generate/parts.h"
#include "model/base/memory.h"

static const struct {
    const char *line;
    void (*write)(void);
} parts[] = {
    {"@OPTIONS@\n", manual_options}, {"@FORMATS@\n", manual_formats},
    {"@KEYS@\n", manual_keys},       {"@SETTINGS@\n", manual_settings},
    {"@COLORS@\n", manual_colors},   {"# @BASH@\n", completion_bash},
    {"# @ZSH@\n", completion_zsh},   {"# @FISH@\n", completion_fish},
};

int main(void)
{
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        size_t part = 0;
        while (part < ARRAY_LEN(parts) && strcmp(line, parts[part].line) != 0)
            part++;
        if (part < ARRAY_LEN(parts))
            parts[part].write();
        else
            fputs(line, stdout);
    }
    free(line);
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
