#include "loaders/registry.h"

/* How far into an input that nothing claims a search goes. */
#define SEARCH_BYTES ((uint64_t)1 << 30)

#define LOADER(name) extern const struct loader loader_##name;
#include "loaders/registry.def"
#undef LOADER

const struct loader *const loaders[] = {
#define LOADER(name) &loader_##name,
#include "loaders/registry.def"
#undef LOADER
};

const size_t loader_count = ARRAY_LEN(loaders);

const struct loader *loader_named(const char *name)
{
    for (size_t i = 0; i < loader_count; i++)
        if (strcmp(loaders[i]->name, name) == 0)
            return loaders[i];
    return NULL;
}

const struct loader *loader_headed_by(struct span line)
{
    for (size_t i = 0; i < loader_count; i++)
        if (loaders[i]->is_heading && loaders[i]->is_heading(line))
            return loaders[i];
    return NULL;
}

static const struct loader *search_further(struct input *input)
{
    const struct loader *found = NULL;
    input_allow_rewind(input, SEARCH_BYTES);
    for (size_t i = 0; i < loader_count && !found; i++) {
        if (!loaders[i]->search)
            continue;
        if (loaders[i]->search(input))
            found = loaders[i];
        input_rewind(input, false);
    }
    input_rewind(input, true);
    return found;
}

const struct loader *loader_choose(struct load *load)
{
    struct head head = load_head(load);
    const struct loader *best = NULL, *rival = NULL;
    enum bid best_bid = BID_NO;
    for (size_t i = 0; i < loader_count && best_bid < BID_MAGIC; i++) {
        enum bid bid = loaders[i]->bid ? loaders[i]->bid(&head) : BID_NO;
        if (bid > best_bid) {
            best = loaders[i];
            best_bid = bid;
            rival = NULL;
        } else if (best && bid == best_bid) {
            rival = loaders[i];
        }
    }
    if (best_bid < BID_LIKELY && head.bytes.size == HEAD_BYTES) {
        const struct loader *found = search_further(load->input);
        if (found)
            return found;
    }
    if (rival)
        error_set(&load->error, "this could be %s or %s: choose with --loader", best->name,
                  rival->name);
    else if (!best)
        error_set(&load->error,
                  "not in a format that ncprof knows; --list-loaders names those it does");
    return rival ? NULL : best;
}
