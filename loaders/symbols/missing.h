/* Telling the user which names are missing, and how to get them. */
#pragma once

#include "loaders/loader.h"
#include "loaders/symbols/module.h"

struct missing_names {
    const struct module *module;
    uint64_t samples; /* that have a nameless frame in it */
};

/* Warns of those that matter most. It reorders the list. */
void missing_names_report(struct load *load, struct missing_names *list, size_t count,
                          uint64_t all_samples, const char *counted);

/* Appends "12.5%". */
void describe_share(uint64_t samples, uint64_t all_samples, struct buffer *out);
