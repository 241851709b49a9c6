/* Finding the counterparts of one profile's functions, by the rules in identity.h. */
#pragma once

#include "model/builder/builder.h"
#include "model/identity/namesakes.h"
#include "model/identity/path_table.h"

/* A function of either side, as far as the rules look at it. Its strings are the builder's. */
struct entry {
    string_id name, file, module;
    string_id name_without_id; /* NO_STRING unless it stands for a process or a thread */
    unsigned kind;
    uint64_t position;
    struct neighbours neighbours;
    function_id previous_namesake, counterpart, same_as; /* each may be NO_FUNCTION */
};

struct entries {
    ARRAY(struct entry) list;      /* by function */
    ARRAY(function_id) last_named; /* by string */
    ARRAY(function_id) with_ids;
    node_id noted_until; /* the nodes that have gone into the neighbours */
};

struct pairing_spec {
    struct entries *known, *added;
    struct builder *builder;           /* has the known functions */
    const struct recording *recording; /* has the added ones */
    struct path_table *paths;
    bool is_one_program;
    bool drops_parts; /* the added functions have a part that their entries leave out */
};

/* Fills in `counterpart` on both sides, and `same_as` for added functions that have become one.
 * The added entries get the known names of their files and modules. */
void pair_functions(const struct pairing_spec *spec);
