/* Drawing in cells, with whatever colours and characters the terminal has. */
#pragma once

#include "config/colors.h"

enum { BAR_STEPS = 8 };

struct glyphs {
    const char *ellipsis, *rule, *bar[BAR_STEPS + 1];
    const char *trunk, *branch, *last_branch, *open, *closed, *leaf;
    const char *off_left, *off_right, *descending, *ascending, *box_edge, *pointer;
    const char *column[BAR_STEPS], *off_cpu, *mixed;
};

void canvas_start(const struct settings *settings);

int canvas_lines(void);
int canvas_columns(void);
int canvas_colors(void); /* 0, 8 or 256 */
const struct glyphs *canvas_glyphs(void);
struct style canvas_style(enum role role);

/* A frame is drawn from nothing; only what differs from the last is sent. */
void canvas_clear(void);
void canvas_show(void);
void canvas_show_with_cursor(int line, int column);

/* Makes the next frame be sent whole. */
void canvas_forget(void);

/* Writes along a line, never past `end`. */
struct pen {
    int line, column, end;
    bool selected; /* everything is drawn in the style of the selection */
};

struct pen pen_at(int line);

static inline size_t pen_room(const struct pen *pen)
{
    return pen->column < pen->end ? (size_t)(pen->end - pen->column) : 0;
}

/* The text must be safe to show. */
void pen_paint(struct pen *pen, struct style style, struct span text);
void pen_write(struct pen *pen, enum role role, struct span text);
void pen_say(struct pen *pen, enum role role, const char *text);

/* Blanks, or a horizontal rule, up to a column. */
void pen_pad(struct pen *pen, int column);
void pen_rule(struct pen *pen, int column);
