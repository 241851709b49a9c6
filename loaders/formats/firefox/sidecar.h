/* The symbols that 'samply record --unstable-presymbolicate' saves beside a profile. */
#pragma once

#include "loaders/formats/firefox/document.h"
#include "loaders/json/batch.h"

/* All zeros is one that has not been looked for. */
struct sidecar {
    bool is_read;
    struct json_batch storage;
    struct string_table ids;    /* of its libraries, in lower case and without hyphens */
    struct key_table addresses; /* pairs of an id and an address */
    ARRAY(struct span) names;   /* by address */
};

/* The name of the function at an address, or empty. The first call reads the file, if there is
 * one, and warns if it is damaged. */
struct span sidecar_name(struct sidecar *sidecar, struct load *load, const struct library *library,
                         uint64_t address);

void sidecar_free(struct sidecar *sidecar);
