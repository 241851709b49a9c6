/* The header of a sectioned file: its checksum, and where its sections are. */
#pragma once

#include "loaders/formats/ark/binary.h"

enum ark_section_role {
    ARK_ABC_CHECKSUMS,
    ARK_RECORDS,
    ARK_RECORD_POOL,
    ARK_TYPE_POOL,
    ARK_ABC_POOL,
    ARK_SECTION_ROLES,
};

struct ark_section {
    struct cursor cursor; /* over as much of it as the file holds */
    uint32_t number;      /* of checksums or records; a pool counts its entries itself */
    bool exists;
};

/* What opens a pool, and the methods of a record. */
struct ark_block {
    uint32_t size, count;
};

/* Fills in the sections of this version, by role. A wrong size or checksum marks the profile
 * incomplete; a header that cannot be read leaves a fault and returns false. */
bool ark_find_sections(struct ark_file *file, struct ark_section sections[ARK_SECTION_ROLES]);

struct ark_block ark_read_block(struct cursor *cursor);
