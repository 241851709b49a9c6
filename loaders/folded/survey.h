/* What the first lines of collapsed stacks say about the whole. */
#pragma once

#include "loaders/loader.h"

enum bid folded_bid(const struct head *whole);

/* Whether it is a diff. A name can end in a number too, so this is decided once, on many lines. */
bool folded_has_two_weights(struct head head);
