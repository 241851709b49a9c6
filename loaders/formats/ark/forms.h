/* The forms that an ArkCompiler profile comes in. Each bids and loads as a loader does. */
#pragma once

#include "loaders/formats/ark/tree.h"

enum { ARK_NEWEST_VERSION = 16 };

/* The first version that has each trait. */
enum {
    ARK_SINCE_TYPE_LIST = 2,
    ARK_SINCE_METHOD_CHECKSUM = 4,
    ARK_SINCE_FILE_CHECKSUM = 6,
    ARK_SINCE_RECORD_POOL = 9,
    ARK_SINCE_RECORD_SIZE = 10,
    ARK_SINCE_ABC_POOL = 11,
    ARK_SINCE_PROTOTYPE_CHAINS = 12,
    ARK_SINCE_WIDE_TYPE_WORD = 12,
    ARK_SINCE_COMPILER_VERSION = 13,
    ARK_SINCE_TRANSITIONS = 14,
};

struct ark_form {
    enum bid (*bid)(struct head head);
    bool (*load)(struct load *load, struct ark_tree *tree);
    bool (*is_heading)(struct span line); /* NULL for the binary form */
};

extern const struct ark_form ark_binary, ark_dump_list, ark_dump_report, ark_headerless;

/* Reports the version 0.0.0.N, with the variant if there is one, and warns of a later one. */
void ark_set_version(struct load *load, unsigned version, const char *variant);
