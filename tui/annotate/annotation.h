/* The code of one function with its costs, as --list, --disasm and their panes show it. */
#pragma once

#include "config/settings.h"
#include "model/annotate/place_costs.h"
#include "model/base/arena.h"

enum code_kind {
    CODE_SOURCE,
    CODE_INSTRUCTION,
    CODE_UNPLACED, /* the cost that is on none of the other rows */
    CODE_CONTEXT,  /* the source of the instructions below; it has no cost of its own */
    CODE_HEADING,  /* the name of the file or symbol below */
    CODE_GAP,
};

struct code_row {
    enum code_kind kind;
    struct place_cost place; /* its function is NO_FUNCTION if it has no cost */
    struct span file, text;  /* as they were found, and not safe to show */
    uint64_t target;         /* where an instruction jumps to, or 0 */
};

/* An empty one has only its function set. */
struct annotation {
    function_id function;
    ARRAY(struct code_row) rows;
    struct buffer notes; /* a line for each thing that is missing or in doubt */
    bool has_newer_source;
    struct arena texts;
};

/* What annotations are made from. It borrows all but the binaries that it has opened. */
struct annotator {
    const struct settings *settings;
    struct site_scope scope;
    metric_id metric;
    bool is_printed; /* then source comes only from where the user has pointed */
    struct progress *progress;
    struct code_cache *binaries;
};

/* Copies the row's texts. */
void annotation_add(struct annotation *annotation, struct code_row row);

/* Adds a note, unless it has been made. */
PRINTF_LIKE(2, 3)
void annotation_note(struct annotation *annotation, const char *format, ...);

/* The index of the function's hottest row, on this line unless it is 0. SIZE_MAX if no row has
 * cost. */
size_t annotation_hottest(const struct annotation *annotation, uint32_t line);

void annotation_free(struct annotation *annotation);

/* Appends the number of a line or the address of an instruction, and the text, safe to show. */
void code_row_add_position(struct buffer *out, const struct code_row *row);
void code_row_add_text(struct buffer *out, const struct code_row *row);
