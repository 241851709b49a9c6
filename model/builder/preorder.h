/* The last step of building: putting a tree in pre-order. */
#pragma once

#include "model/profile.h"

/* Takes nodes in any order in which parents precede their children, keeps the order of siblings,
 * and fills in `ends`. Fails if the tree is too deep. */
bool preorder_arrange(struct profile *profile, struct error *error);
