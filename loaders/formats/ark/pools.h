/* The pools through which, from version 9 on, a record's key leads to its names. */
#pragma once

#include "loaders/formats/ark/sections.h"

union ark_pool_entry {
    struct span name;
    uint64_t type_word;
};

struct ark_pool {
    struct key_table keys;
    ARRAY(union ark_pool_entry) entries;
};

/* All zeros is empty. Names point into the file. */
struct ark_pools {
    struct ark_pool records, types, abcs;
    struct buffer record_placeholder, abc_placeholder;
};

struct ark_names {
    struct span abc, record;
};

/* Keeps what precedes the damage in a pool, and marks the profile incomplete. */
void ark_pools_read(struct ark_pools *pools, struct ark_file *file,
                    struct ark_section sections[ARK_SECTION_ROLES]);

/* A name that the pools lack is made up, and lasts until the next call. */
struct ark_names ark_pools_find(struct ark_pools *pools, unsigned version, uint32_t key);

void ark_pools_free(struct ark_pools *pools);
