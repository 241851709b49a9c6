/* A row as named values, which JSON and CSV both write. */
#pragma once

#include "tui/print/report.h"

enum datum_type { DATUM_NULL, DATUM_NUMBER, DATUM_TEXT, DATUM_FLAG };

struct datum {
    amount number; /* of a flag too */
    struct span key, text;
    enum datum_type type;
    bool is_usual; /* JSON leaves it out; CSV has every column in every row */
};

enum { MOST_DATA = 32 };

struct record {
    struct datum data[MOST_DATA];
    size_t count;
};

/* Every row of a report gives the same keys in the same order. */
void record_fill(struct record *record, const struct report_row *row);
