/* Amounts as people read and type them. */
#pragma once

#include "model/base/error.h"

enum unit {
    UNIT_COUNT,
    UNIT_NANOSECONDS,
    UNIT_BYTES,
    UNIT_PERCENT, /* of typed quantities only */
};

/* Wide enough for every int64_t, and for the fractions that scaling gives. */
typedef long double amount;

/* Appends "12.4 s", "3.20 MiB" or "4,100". Counts are exact. */
void units_add_readable(struct buffer *out, amount value, enum unit unit);

/* The same in at most 8 cells and a sign: large counts become "12.4 M". */
void units_add_thousands(struct buffer *out, amount value, enum unit unit); /* from "1.20 k" on */
void units_add_compact(struct buffer *out, amount value, enum unit unit);

/* Appends a percentage to one decimal, without its sign "%". */
void units_add_share(struct buffer *out, amount percent);

/* Appends a number for programs: no unit, no exponent, at most six decimals. */
void units_add_plain(struct buffer *out, amount value);

/* A typed amount: "2ms", "1.5 MiB", "10%" or "40", in nanoseconds, bytes, percent or as it is. */
struct quantity {
    amount value;
    enum unit unit;
};

bool quantity_parse(struct span text, struct quantity *quantity, struct error *error);

/* Appends it exactly, in a form that quantity_parse() reads. */
void quantity_describe(struct buffer *out, struct quantity quantity);
