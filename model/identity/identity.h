/* When two functions are the same. Loading, merging, diffing and exporting all go by this.
 *
 * Within a profile, a function is its stable name (model/names.h), file, module and position, which
 * is its first line and discriminator. Clones and JIT tiers are variants of one function.
 *
 * Between profiles, a function has at most one counterpart, so two that one profile tells apart
 * never become one. Counterparts have the same name, and are found in this order:
 *
 * 1. Their files and modules correspond (path_table.h). Where several are left, their positions,
 *    callers and order decide (namesakes.h).
 * 2. Each is the only one of its name. One of them lacks a file or module, or the profiles are of
 *    one program and the function has moved.
 * 3. They stand for a process or a thread, and differ only in its id.
 *
 * The one exception is a diff with a profile that has no files, no modules or no positions at all.
 * It cannot tell namesakes apart by that part, so the other side must not either. */
#pragma once

#include "model/builder/builder.h"

enum identity_part {
    IDENTITY_FILE = 1 << 0,
    IDENTITY_MODULE = 1 << 1,
    IDENTITY_POSITION = 1 << 2,
    IDENTITY_ALL_PARTS = (1 << 3) - 1,
};

/* The parts that some function of the profile has. */
unsigned identity_parts(const struct symbols *symbols);

struct identity_rules {
    unsigned parts;      /* functions that differ only in other parts are one */
    bool is_one_program; /* a file or module with another name may have been renamed */
    bool keeps_sites;    /* else only their lines, which move as the function's first line has */
};

/* The functions of the profiles that have gone into one builder. */
struct identities;

/* The builder must be new, and get all its functions from here. */
struct identities *identities_new(struct builder *builder, struct identity_rules rules);
void identities_free(struct identities *identities);

/* Gives the builder the functions that have no counterpart there yet. Returns, by frame of the
 * profile, its frame in the builder, for the caller to free. The profile's tree should be added
 * to the builder before the next call. */
frame_id *identities_add(struct identities *identities, const struct recording *recording);
