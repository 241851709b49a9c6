/* The text of a source file that a profile names. */
#pragma once

#include "tui/annotate/annotation.h"

struct source_text {
    char *path; /* where it was found, or NULL */
    bool is_found;
    struct buffer content;
    ARRAY(struct span) lines;
};

/* The annotation gets a note if there is no text, or if it may not be what was profiled. */
struct source_text source_text_read(const struct annotator *annotator, struct span recorded,
                                    struct annotation *annotation);

/* The first is 1. Empty if there is no such line. */
static inline struct span source_text_line(const struct source_text *text, uint32_t line)
{
    return line && line <= text->lines.count ? text->lines.items[line - 1] : SPAN("");
}

void source_text_free(struct source_text *text);
