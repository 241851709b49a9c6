/* A row as named values, which JSON and CSV both write. */
#pragma once

#include "tui/annotate/annotation.h"
#include "tui/print/report.h"

enum datum_type { DATUM_NULL, DATUM_NUMBER, DATUM_TEXT, DATUM_FLAG };

struct datum {
    amount number; /* of a flag too */
    struct span key, text;
    const char *column; /* if it is of one, whose name and a colon then precede the key */
    enum datum_type type;
    bool is_usual; /* JSON leaves it out; CSV has every column in every row */
};

enum { MOST_DATA = 32 + 4 * MOST_COLUMNS };

struct record {
    struct datum data[MOST_DATA];
    size_t count;
};

/* Every row of a report gives the same keys in the same order. */
void record_fill(struct record *record, const struct report_row *row);

void record_fill_code(struct record *record, const struct view *view, function_id function,
                      const struct code_row *row, bool has_addresses);

/* Appends the whole key, as it is. */
void datum_add_key(struct buffer *out, const struct datum *datum);

/* Each leaves its object open, for more members. */
void json_add_summary(struct buffer *out, const struct view *view, const char *view_name);
void json_open_row(struct buffer *out, const struct record *record, bool is_first);

void csv_add_keys(struct buffer *out, const struct record *record);
void csv_add_row(struct buffer *out, const struct record *record);
