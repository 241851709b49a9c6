#include "config/suggest.h"

#include <ctype.h>
#include <strings.h>

#include "model/base/memory.h"

enum { LONGEST_COMPARED = 64, MOST_LISTED = 12 };

static size_t edit_distance(struct span a, struct span b)
{
    a = span_first(a, LONGEST_COMPARED);
    b = span_first(b, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1] = {0};
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 0; i < a.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size; j++) {
            bool differ = tolower((unsigned char)a.data[i]) != tolower((unsigned char)b.data[j]);
            /* A changed letter costs as much as one dropped and one added, so that a name of which
             * the typed text is a part beats a short one that has nothing in common with it. */
            size_t best = MIN(diagonal + (differ ? 2 : 0), MIN(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b.size];
}

const char *nearest_name(struct span typed, const char *const *names, size_t count)
{
    const char *nearest = "";
    double least = 2;
    for (size_t i = 0; i < count; i++) {
        struct span name = span_of(names[i]);
        if (!name.size)
            continue;
        double unlikeness = (double)edit_distance(typed, name) / (double)(typed.size + name.size);
        if (unlikeness < least) {
            least = unlikeness;
            nearest = names[i];
        }
    }
    return nearest;
}

bool choose_name(const char *typed, const char *const *names, unsigned count, unsigned *index,
                 struct error *error)
{
    for (unsigned i = 0; i < count; i++) {
        if (strcasecmp(typed, names[i]) == 0) {
            *index = i;
            return true;
        }
    }
    struct span text = span_of(typed);
    struct buffer choices = {0};
    for (unsigned i = 0; i < count && count <= MOST_LISTED; i++)
        buffer_printf(&choices, "%s%s%s", i ? ", " : " (one of: ", names[i],
                      i + 1 == count ? ")" : "");
    error_set(error, "unknown name '%.*s'; did you mean '%s'?%s", SPAN_ARG(text),
              nearest_name(text, names, count), buffer_text(&choices));
    buffer_free(&choices);
    return false;
}
