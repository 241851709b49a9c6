/* A verdict in words, for the text and Markdown reports. Nothing here is yet safe to show. */
#pragma once

#include "model/compare/budget.h"

/* "FAIL", "ok", or "?" for a pass on an incomplete profile. */
const char *verdict_word(const struct verdict *verdict, const struct profile *profile);

/* "parse (parse.c): self" */
void verdict_add_subject(struct buffer *out, const struct verdict *verdict,
                         const struct profile *profile);

/* "time 5 ms -> 7 ms (+2 ms, +40.0%), limit +10%", and whatever qualifies that. */
void verdict_add_numbers(struct buffer *out, const struct verdict *verdict,
                         const struct profile *profile);

/* Lines that explain it: the path that grew most, cost that moved, and what a pass could have
 * missed. */
void verdict_add_notes(struct buffer *out, const struct verdict *verdict, struct profile *profile);
