/* The processed format of the Firefox Profiler, which samply writes too. */
#include "loaders/formats/firefox/samples.h"
#include "loaders/json/detect.h"

#define FORMAT_VERSION "meta.preprocessedProfileVersion"

static enum bid bid(const struct head *head)
{
    return json_head_has(head, FORMAT_VERSION) ? BID_STRONG : BID_NO;
}

static bool search(struct input *input)
{
    return json_search(input, FORMAT_VERSION);
}

/* The shared stacks come first, and then those of each thread. */
struct stack_sets {
    struct firefox_stacks *items;
    size_t count;
};

static struct firefox_stacks *stacks_of(const struct stack_sets *sets, size_t thread)
{
    struct firefox_stacks *own = &sets->items[thread + 1];
    return own->own->columns[STACK_FRAME].is_present ? own : &sets->items[0];
}

static bool use_stacks(const struct firefox_document *document, const struct stack_sets *sets,
                       struct load *load)
{
    bool is_valid = !document->is_cut || (document->threads.count && document->version.size);
    for (size_t i = 0; i < document->threads.count && is_valid; i++)
        is_valid = firefox_stacks_use(stacks_of(sets, i), &document->threads.items[i].tables);
    if (!is_valid && document->is_cut)
        error_at(&load->error, load->damage.position,
                 "the JSON is cut short here, before any thread is complete");
    return is_valid;
}

static bool add_threads(const struct firefox_document *document, const struct stack_sets *sets,
                        struct load *load)
{
    for (size_t i = 0; i < sets->count; i++)
        firefox_stacks_build(&sets->items[i]);
    for (size_t i = 0; i < document->threads.count; i++)
        if (!firefox_add_samples(document, &document->threads.items[i], stacks_of(sets, i)))
            return false;
    firefox_count_samples(document, load);
    load_set_version(load, "%.*s", SPAN_ARG(document->version));
    return true;
}

/* The addresses of all threads are gathered first, so that each is resolved once. */
static bool build(const struct firefox_document *document, struct load *load)
{
    struct natives *natives = natives_new(load);
    if (!natives)
        return false;
    struct stack_sets sets = {.count = document->threads.count + 1};
    sets.items = xmalloc(sets.count, sizeof *sets.items);
    for (size_t i = 0; i < sets.count; i++)
        sets.items[i] =
            firefox_stacks_new(load, i ? &document->threads.items[i - 1].tables : &document->shared,
                               &document->shared, natives);
    bool built = use_stacks(document, &sets, load);
    if (built) {
        natives_resolve(natives);
        built = add_threads(document, &sets, load);
        natives_report(natives);
    }
    for (size_t i = 0; i < sets.count; i++)
        firefox_stacks_free(&sets.items[i]);
    free(sets.items);
    natives_free(natives);
    return built;
}

static bool load_firefox(struct load *load)
{
    struct firefox_document document = {0};
    bool loaded = firefox_read(&document, load) && build(&document, load);
    firefox_free(&document);
    return loaded;
}

const struct loader loader_firefox = {
    .name = "firefox",
    .summary = "profiles of the Firefox Profiler and of samply",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_firefox,
};
