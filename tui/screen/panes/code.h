/* The source or the instructions of a function, from which its calls can be followed. */
#pragma once

#include "tui/annotate/source.h"
#include "tui/screen/panes/overlay.h"

/* A place in the code. A member that is 0 stands for the hottest file, line or address. */
struct code_spot {
    function_id function;
    bool is_disassembly;
    string_id file;
    uint32_t line;
    uint64_t address;
};

struct code_pane {
    struct overlay overlay;
    struct annotator annotator;
    struct code_spot spot;
    struct annotation annotation;
    struct source_files files;     /* that the function has cost in */
    char *path;                    /* of the source that is shown, or NULL */
    ARRAY(struct code_spot) trail; /* the places to go back to */
    size_t scroll;                 /* sideways, in cells */
};

/* Says why if there is nothing to show, and returns NULL. The pane lasts no longer than the scene.
 */
struct code_pane *code_pane_new(struct browser *browser, struct code_spot spot);

/* The overlay, if it is such a pane, else NULL. */
struct code_pane *code_pane_of(const struct browser *browser);

/* What Enter would do, in a word or two, or NULL. */
const char *code_pane_next_step(const struct code_pane *code);

static inline const struct code_row *code_pane_row(const struct code_pane *code)
{
    return code->overlay.pane.selected;
}

void code_pane_draw(const struct browser *browser, struct pane *pane);

/* The function and its file, in place of the stack. */
void code_pane_draw_status(const struct code_pane *code, int line);
