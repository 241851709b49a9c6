/* What the first lines of collapsed stacks say about the whole. */
#pragma once

#include "loaders/loader.h"

/* Many texts have lines that end in a number, so this asks for lines that only stacks have. */
enum bid folded_bid(const struct head *whole);

/* Whether it is a diff. A name can end in a number too, so this is decided once, on many lines. */
bool folded_has_two_weights(struct head head);

/* By line, from the first: whether it is a title or a log above the stacks, although it ends in a
 * number. All zeros is none. */
struct titles {
    ARRAY(bool) lines;
    size_t count;
};

struct titles folded_find_titles(struct head head);
