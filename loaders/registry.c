#include "loaders/registry.h"

#include "loaders/json/detect.h"

/* How far into an input that nothing claims a search goes. */
#define SEARCH_BYTES ((uint64_t)1 << 30)

enum { MOST_LOG_LINES = 10000 };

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

static const struct loader *best_loader_at_line(struct head head, struct span line)
{
    const struct loader *best = NULL;
    enum bid best_bid = BID_NO;
    bool is_json = json_starts(head.bytes);
    for (size_t i = 0; i < loader_count; i++) {
        const struct loader *loader = loaders[i];
        bool may_start =
            (is_json && loader->is_json) || (loader->is_heading && loader->is_heading(line));
        enum bid bid = may_start ? loader->bid(&head) : BID_NO;
        if (bid > best_bid) {
            best = loader;
            best_bid = bid;
        }
    }
    return best;
}

/* A program's own output often comes before its profile. If a profile is found, skips the lines
 * above it. */
static const struct loader *find_below_log(struct load *load, struct head head)
{
    for (size_t lines = 0; head.bytes.size && lines <= MOST_LOG_LINES; lines++) {
        struct head from_here = head;
        struct span line = span_trim_end(span_take_until(&head.bytes, '\n'));
        const struct loader *found = best_loader_at_line(from_here, line);
        for (size_t i = 0; found && i < lines && input_line(load->input, &line); i++)
            if (span_trim(line).size && line.data[0] != '#')
                load_ignore_line(load, line);
        if (found)
            return found;
    }
    return NULL;
}

const struct loader *loader_choose(struct load *load)
{
    struct head head = load_head(load);
    const struct loader *best = NULL, *tied = NULL;
    enum bid best_bid = BID_NO;
    for (size_t i = 0; i < loader_count && best_bid < BID_MAGIC; i++) {
        enum bid bid = loaders[i]->bid ? loaders[i]->bid(&head) : BID_NO;
        if (bid > best_bid) {
            best = loaders[i];
            best_bid = bid;
            tied = NULL;
        } else if (best && bid == best_bid) {
            tied = loaders[i];
        }
    }
    const struct loader *found = best_bid < BID_LIKELY ? find_below_log(load, head) : NULL;
    if (!found && best_bid < BID_LIKELY && head.bytes.size == HEAD_BYTES)
        found = search_further(load->input);
    if (found)
        return found;
    if (tied)
        error_set(&load->error, "this could be %s or %s: choose with --loader", best->name,
                  tied->name);
    else if (!best)
        error_set(&load->error, "not in a format that ncprof knows: see --list-loaders, or use "
                                "--loader folded if its lines end in a number");
    return tied ? NULL : best;
}
