#include "loaders/formats/perf_data/walker.h"

#include "loaders/formats/perf_data/registers.h"

enum { CACHE_BITS = 16 };

/* What is known of an address. The cache saves taking the locks of the shared tables. */
struct cached_site {
    uint64_t offset;
    module_id module : 30;
    bool is_return : 1, has_rule : 1;
    location_id location; /* UNKNOWN_LOCATION in a free entry */
    struct frame_rule rule;
};

struct walker {
    struct walk_context *context;
    ARRAY(struct call_frames *) call_frames; /* those of the context that it has met */

    const struct stack_capture *capture;
    const struct mapping *last_mapping; /* most callers are in the module of their callee */
    struct location_list *out;
    size_t user_start; /* the place in `out` of the first frame of the user's code */

    struct cached_site cache[1 << CACHE_BITS];
};

void walk_context_free(struct walk_context *context)
{
    for (size_t i = 0; i < context->call_frames.count; i++)
        call_frames_free(context->call_frames.items[i]);
    array_free(&context->call_frames);
    pthread_mutex_destroy(&context->lock);
}

struct walker *walker_new(struct walk_context *context)
{
    struct walker *walker = xcalloc(1, sizeof *walker);
    walker->context = context;
    return walker;
}

void walker_free(struct walker *walker)
{
    array_free(&walker->call_frames);
    free(walker);
}

static struct call_frames *call_frames_of(struct walker *walker, module_id module)
{
    array_extend(&walker->call_frames, module + 1, NULL);
    struct call_frames **known = &walker->call_frames.items[module];
    if (*known)
        return *known;
    struct walk_context *context = walker->context;
    const struct module_files *files = symbolizer_files(context->symbolizer, module);
    pthread_mutex_lock(&context->lock);
    array_extend(&context->call_frames, module + 1, NULL);
    if (!context->call_frames.items[module])
        context->call_frames.items[module] = call_frames_new(files, context->architecture);
    *known = context->call_frames.items[module];
    pthread_mutex_unlock(&context->lock);
    return *known;
}

/* NULL if the address is in no mapping. Between spaces, `last_mapping` must be cleared. */
static inline struct cached_site *find_site(struct walker *walker,
                                            const struct address_space *space, uint64_t address,
                                            bool is_return)
{
    const struct mapping *mapping = walker->last_mapping;
    if (!mapping || address < mapping->start || address >= mapping->end)
        mapping = walker->last_mapping = address_space_find(space, address);
    if (!mapping)
        return NULL;
    uint64_t offset = address - mapping->start + mapping->offset;
    uint64_t key = offset + key_of_pair(mapping->module << 1 | is_return, 0);
    struct cached_site *site =
        &walker->cache[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CACHE_BITS)];
    if (!site->location || site->offset != offset || site->module != mapping->module ||
        site->is_return != is_return)
        *site = (struct cached_site){offset, mapping->module & 0x3fffffff, is_return,
                                     .location =
                                         symbolizer_location(walker->context->symbolizer,
                                                             mapping->module, offset, is_return)};
    return site;
}

static struct frame_rule rule_of(struct walker *walker, struct cached_site *site)
{
    if (!site->has_rule)
        site->rule = call_frames_rule(call_frames_of(walker, site->module), site->offset);
    site->has_rule = true;
    return site->rule;
}

static inline struct cached_site *add_frame(struct walker *walker,
                                            const struct address_space *space, uint64_t address,
                                            bool is_return)
{
    struct cached_site *site = find_site(walker, space, address, is_return);
    array_push(&walker->out->locations, site ? site->location : UNKNOWN_LOCATION);
    return site;
}

static const struct address_space *enter_mode(struct walker *walker, unsigned mode)
{
    walker->last_mapping = NULL;
    return mode == MODE_KERNEL ? walker->capture->kernel_space
           : mode == MODE_USER ? walker->capture->user_space
                               : NULL;
}

/* On aarch64 a leaf need not make a frame, and then the chain lacks its caller. */
static void add_link_register(struct walker *walker, struct cached_site *leaf, struct span callers)
{
    const struct walk_context *context = walker->context;
    const struct architecture *architecture = context->architecture;
    if (!architecture || !architecture->has_link_register)
        return;
    struct registers registers;
    registers_read(&walker->capture->raw, architecture, context->is_swapped, &registers);
    if (!register_is_known(&registers, architecture->return_address))
        return;
    struct frame_rule rule = rule_of(walker, leaf);
    uint64_t caller = registers.values[architecture->return_address] & architecture->address_mask;
    if (rule.kind == RULE_SIMPLE && !rule.saves_return_address && caller &&
        (!callers.size || load_u64(callers.data, context->is_swapped) != caller))
        add_frame(walker, walker->capture->user_space, caller, true);
}

static void add_chain(struct walker *walker, struct span chain, unsigned mode, bool skips_user)
{
    const struct address_space *space = enter_mode(walker, mode);
    bool is_swapped = walker->context->is_swapped, is_return = false;
    while (chain.size) {
        uint64_t address = load_u64(chain.data, is_swapped);
        chain = (struct span){chain.data + WORD_BYTES, chain.size - WORD_BYTES};
        if (address >= (uint64_t)CHAIN_LOWEST_MARKER) {
            mode = address == (uint64_t)CHAIN_KERNEL ? MODE_KERNEL
                   : address == (uint64_t)CHAIN_USER ? MODE_USER
                                                     : 0;
            space = enter_mode(walker, mode);
            is_return = false;
        } else if (mode != MODE_USER || !skips_user) {
            size_t place = walker->out->locations.count;
            struct cached_site *site = add_frame(walker, space, address, is_return);
            if (!is_return && mode == MODE_USER) {
                walker->user_start = place;
                if (site)
                    add_link_register(walker, site, chain);
            }
            is_return = true;
        }
    }
}

static bool visit_frame(void *context, size_t depth, uint64_t address, struct code_site *code)
{
    struct walker *walker = context;
    struct cached_site *site = find_site(walker, walker->capture->user_space, address, false);
    walker->out->locations.count = walker->user_start + depth;
    if (site || !depth)
        array_push(&walker->out->locations, site ? site->location : UNKNOWN_LOCATION);
    if (site)
        *code = (struct code_site){rule_of(walker, site), call_frames_of(walker, site->module),
                                   site->offset};
    return site != NULL;
}

static enum stack_flaw add_unwound(struct walker *walker, const struct registers *registers)
{
    const struct walk_context *context = walker->context;
    struct stack_dump dump = {registers->values[context->architecture->stack_pointer],
                              walker->capture->raw.dump, context->is_swapped};
    enter_mode(walker, MODE_USER);
    walker->user_start = walker->out->locations.count;
    return unwind(&(struct unwinder){context->architecture, visit_frame, walker}, registers, &dump)
               ? FLAW_PAST_DUMP
               : FLAW_NONE;
}

static bool lacks_caller(const struct walker *walker)
{
    const struct location_list *out = walker->out;
    return walker->user_start < out->locations.count &&
           (walker->user_start + 1 == out->locations.count ||
            out->locations.items[walker->user_start + 1] == UNKNOWN_LOCATION);
}

enum stack_flaw walker_walk(struct walker *walker, const struct stack_capture *capture,
                            struct location_list *out)
{
    const struct walk_context *context = walker->context;
    const struct raw_stack *raw = &capture->raw;
    walker->capture = capture;
    walker->out = out;
    walker->user_start = SIZE_MAX;
    size_t start = out->locations.count;

    struct registers registers;
    bool can_unwind = raw->has_dump && context->architecture &&
                      registers_read(raw, context->architecture, context->is_swapped, &registers);
    add_chain(walker, raw->chain, raw->mode, can_unwind);
    add_chain(walker, raw->deferred_chain, MODE_USER, can_unwind);
    if (out->locations.count == start && raw->has_ip && !(can_unwind && raw->mode == MODE_USER))
        add_frame(walker, enter_mode(walker, raw->mode), raw->ip, false);
    if (can_unwind)
        return add_unwound(walker, &registers);
    return lacks_caller(walker) ? FLAW_NO_CALLER : FLAW_NONE;
}
