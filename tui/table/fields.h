/* The columns of numbers in a table of rows, on the screen and in printed text. */
#pragma once

#include "model/annotate/place_costs.h"
#include "model/view/view.h"

enum field_kind {
    FIELD_VALUE,
    FIELD_SHARE,
    FIELD_BAR, /* has no text: see field_fraction() */
    FIELD_DELTA,
    FIELD_CHANGE,   /* relative to the row's own old value, or "new" or "gone"; "~" marks noise */
    FIELD_INTERVAL, /* of the change, over several runs */
    FIELD_CALLS,
    FIELD_START, /* of a slice of time */
    FIELD_COLUMN,
};

struct field {
    const char *title;
    enum field_kind kind;
    bool of_self; /* else of the total */
    enum side side;
    enum sort_key sort;  /* what choosing the column sorts by */
    unsigned width;      /* enough for its compact text, unless the metric has a label */
    unsigned drop_order; /* as the table narrows, the highest drops out first */
    const struct column *column;
};

enum { MOST_FIELDS = 10 + SIDE_COUNT * MOST_COLUMNS };

struct fields {
    struct field items[MOST_FIELDS];
    size_t count;
};

/* The fields that suit the view, from left to right. */
struct fields fields_for(const struct view *view, bool with_bar);

/* Those beside source and instructions. */
struct fields fields_for_code(const struct view *view);

/* The cells that they take, with `gap` after each. */
size_t fields_width(const struct fields *fields, size_t gap);

/* Drops the least needed until they take at most `width`. */
void fields_fit(struct fields *fields, size_t width, size_t gap);

/* Appends the text of a cell, safe to show. `compact` rounds large counts to fit the width. */
void field_add_text(struct buffer *out, const struct field *field, const struct view *view,
                    const struct row *row, bool compact);

/* The same for a line or an instruction. No cost gives no text. */
void field_add_place(struct buffer *out, const struct field *field, const struct view *view,
                     const struct place_cost *place, bool compact);

/* The row's part of the percentage base, from 0 to 1. */
double field_fraction(const struct field *field, const struct view *view, const struct row *row);

enum tone { TONE_PLAIN, TONE_WORSE, TONE_BETTER, TONE_NOISE };

/* How a cell of a diff should look. */
enum tone field_tone(const struct field *field, const struct view *view, const struct row *row);
