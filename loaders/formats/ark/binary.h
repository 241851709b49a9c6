/* What the readers of the two binary layouts share. */
#pragma once

#include "loaders/formats/ark/forms.h"
#include "loaders/input/cursor.h"

struct ark_file {
    struct load *load;
    struct ark_tree *tree;
    unsigned version;
    struct cursor cursor; /* starts after the version; its error is `fault` */
    struct error fault;
};

/* These leave in `fault` the damage that stopped them, and return whether the header was valid. */
bool ark_read_flat(struct ark_file *file);
bool ark_read_sectioned(struct ark_file *file);

/* Reads the id, count and mode with which a method starts in either layout. */
struct ark_method ark_read_method_start(struct cursor *cursor);

/* Marks the profile incomplete if there is a fault, and clears it so that reading can go on. */
void ark_recover_from_fault(struct ark_file *file);
