#include "loaders/formats/jfr/stacks.h"

#include "loaders/formats/jfr/class_names.h"
#include "loaders/formats/jfr/wire.h"

/* Every tree has these, each as a function and as a site. */
enum { ROOT_SITE, TRUNCATED_SITE, FIXED_SITES };

/* An array that starts large gets huge pages, and one that grows does not. */
enum { USUAL_BYTES_PER_NODE = 16 };

enum { FAR_AHEAD = 8, NEAR_AHEAD = 4, CACHE_LINE_BYTES = 64, PREFETCH_BYTES = 1024 };

/* A frame of the stack that was read last. */
struct level {
    size_t distance; /* from the start of the frame to the end of the stack, in bytes */
    uint32_t node;
};

struct reader {
    const struct jfr_pools *pools;
    struct jfr_tree *tree;
    uint32_t *functions;             /* by constant: 0 until it is read */
    struct string_table frame_bytes; /* numbers the sites, so that each is decoded once */
    struct span last_bytes;
    bool last_was_truncated;
    ARRAY(struct level) levels; /* the outermost first */
    ARRAY(struct span) frames;  /* by level: the bytes of those that are new */
    struct buffer class_name, part, text;
};

void jfr_tree_free(struct jfr_tree *tree)
{
    array_free(&tree->nodes);
    array_free(&tree->sites);
    array_free(&tree->functions);
    arena_free(&tree->texts);
}

static struct function_spec synthetic(struct span name)
{
    return (struct function_spec){name, .flags = FUNCTION_SYNTHETIC};
}

static void start_tree(struct jfr_tree *tree)
{
    array_push(&tree->functions, synthetic(SPAN("")));
    array_push(&tree->functions, synthetic(SPAN("[truncated]")));
    for (uint32_t site = 0; site < FIXED_SITES; site++)
        array_push(&tree->sites, (struct jfr_site){.function = site});
    array_push(&tree->nodes, (struct jfr_node){.site = ROOT_SITE});
}

static void free_reader(struct reader *reader)
{
    free(reader->functions);
    string_table_free(&reader->frame_bytes);
    array_free(&reader->levels);
    array_free(&reader->frames);
    buffer_free(&reader->class_name);
    buffer_free(&reader->part);
    buffer_free(&reader->text);
}

/* Moves the text that has been put together into the tree. */
static struct span keep_text(struct reader *reader)
{
    struct span text = arena_copy(&reader->tree->texts, buffer_span(&reader->text));
    reader->text.size = 0;
    return text;
}

static struct function_spec read_function(struct reader *reader, uint32_t constant)
{
    const struct jfr_pools *pools = reader->pools;
    struct jfr_object method, class;
    jfr_read_constant(pools, constant, &method);
    jfr_open(pools, jfr_get(&method, JFR_TYPE), &class);
    struct span class_name = jfr_text(pools, jfr_get(&class, JFR_NAME), &reader->class_name);

    /* async-profiler gives C, C++ and kernel functions a descriptor that Java does not allow. */
    struct span descriptor = jfr_text(pools, jfr_get(&method, JFR_DESCRIPTOR), &reader->part);
    bool is_java = !span_ends_with(descriptor, SPAN(")L;"));
    struct function_spec function = {
        .discriminator = is_java ? (uint32_t)hash_bytes(descriptor.data, descriptor.size) : 0};

    struct span name = jfr_text(pools, jfr_get(&method, JFR_NAME), &reader->part);
    if (!name.size)
        return (struct function_spec){SPAN("[unknown]")};
    if (!is_java) {
        function.module = arena_copy(&reader->tree->texts, class_name);
    } else if (class_name.size) {
        jfr_add_source_file(&reader->text, class_name);
        function.file = keep_text(reader);
        jfr_add_class_name(&reader->text, class_name);
        buffer_add_char(&reader->text, '.');
    }
    buffer_add(&reader->text, name);
    function.name = keep_text(reader);
    return function;
}

static struct jfr_site read_site(struct reader *reader, const struct jfr_type *type,
                                 struct span bytes)
{
    struct jfr_tree *tree = reader->tree;
    struct jfr_object frame;
    jfr_read_object(jfr_cursor(reader->pools, bytes), type, &frame);
    uint32_t method = jfr_find(reader->pools, jfr_get(&frame, JFR_METHOD));
    if (!reader->functions[method]) {
        reader->functions[method] = (uint32_t)tree->functions.count;
        array_push(&tree->functions, read_function(reader, method));
    }
    int64_t line = jfr_integer(&frame, JFR_LINE_NUMBER);
    struct span frame_type = jfr_text(reader->pools, jfr_get(&frame, JFR_TYPE), &reader->part);
    return (struct jfr_site){reader->functions[method], (uint32_t)MAX(line, 0),
                             arena_copy(&tree->texts, frame_type)};
}

static size_t common_suffix(struct span a, struct span b)
{
    enum { STRIDE = 16 };
    size_t most = MIN(a.size, b.size), size = 0;
    const char *a_end = span_end(a), *b_end = span_end(b);
    while (size + STRIDE <= most &&
           memcmp(a_end - size - STRIDE, b_end - size - STRIDE, STRIDE) == 0)
        size += STRIDE;
    while (size < most && *(a_end - size - 1) == *(b_end - size - 1))
        size++;
    return size;
}

/* Frames come leaf first, and a stack mostly has the outer frames of the one before it. So reading
 * stops where the rest is the same `shared` bytes. Returns how many levels are unchanged. */
static size_t read_levels(struct reader *reader, const struct jfr_type *type, struct cursor frames,
                          size_t shared)
{
    size_t last_depth = reader->levels.count, depth = jfr_count(&frames, "frames");
    array_reserve(&reader->levels, depth);
    array_reserve(&reader->frames, depth);
    reader->levels.count = depth;
    for (; depth; depth--) {
        struct level *level = &reader->levels.items[depth - 1];
        size_t distance = frames.rest.size;
        if (distance <= shared && depth <= last_depth && level->distance == distance)
            break;
        level->distance = distance;
        const char *start = frames.rest.data;
        jfr_skip(&frames, type);
        reader->frames.items[depth - 1] = span_between(start, frames.rest.data);
    }
    return depth;
}

static uint32_t add_node(struct jfr_tree *tree, uint32_t parent, uint32_t site)
{
    array_push(&tree->nodes, (struct jfr_node){parent, site});
    return (uint32_t)tree->nodes.count - 1;
}

/* Adds the levels from `first` on below `node`, and returns the leaf. */
static uint32_t add_levels(struct reader *reader, const struct jfr_type *type, size_t first,
                           uint32_t node)
{
    for (; first < reader->levels.count; first += STRING_BATCH) {
        const struct span *frames = &reader->frames.items[first];
        size_t count = MIN(reader->levels.count - first, STRING_BATCH);
        uint32_t numbers[STRING_BATCH];
        string_table_intern_batch(&reader->frame_bytes, frames, count, numbers);
        for (size_t i = 0; i < count; i++) {
            uint32_t site = FIXED_SITES + numbers[i];
            if (site == reader->tree->sites.count)
                array_push(&reader->tree->sites, read_site(reader, type, frames[i]));
            node = reader->levels.items[first + i].node = add_node(reader->tree, node, site);
        }
    }
    return node;
}

static struct jfr_stack add_stack(struct reader *reader, uint32_t constant)
{
    struct jfr_object trace;
    jfr_read_constant(reader->pools, constant, &trace);
    struct span bytes = reader->pools->constants.items[constant].bytes;
    struct jfr_value list = jfr_get(&trace, JFR_FRAMES);
    if (!list.field || !list.field->is_array || list.field->is_pooled)
        return (struct jfr_stack){0};
    struct jfr_stack stack = {.is_truncated = jfr_integer(&trace, JFR_TRUNCATED)};
    size_t shared = stack.is_truncated == reader->last_was_truncated
                        ? common_suffix(bytes, reader->last_bytes)
                        : 0;
    reader->last_bytes = bytes;
    reader->last_was_truncated = stack.is_truncated;

    struct span frames = span_between(reader->pools->chunk.file.data + list.bits, span_end(bytes));
    size_t kept = read_levels(reader, list.field->type, jfr_cursor(reader->pools, frames), shared);
    if (kept)
        stack.leaf = reader->levels.items[kept - 1].node;
    else if (stack.is_truncated)
        stack.leaf = add_node(reader->tree, stack.leaf, TRUNCATED_SITE);
    stack.leaf = add_levels(reader, list.field->type, kept, stack.leaf);
    return stack;
}

static void prefetch(struct span bytes)
{
    for (size_t i = 0; i < MIN(bytes.size, PREFETCH_BYTES); i += CACHE_LINE_BYTES)
        __builtin_prefetch(bytes.data + i);
}

/* Stacks lie in the chunk in no useful order. Short passes let their cache misses overlap. */
struct jfr_stack *jfr_read_stacks(struct jfr_tree *tree, const struct jfr_pools *pools,
                                  const struct jfr_value *references, size_t count)
{
    uint32_t *constants = xmalloc(count, sizeof *constants);
    for (size_t i = 0; i < count; i++)
        constants[i] = jfr_find(pools, references[i]);

    start_tree(tree);
    array_reserve(&tree->nodes, pools->chunk.file.size / USUAL_BYTES_PER_NODE);
    struct reader reader = {pools, tree, xcalloc(pools->constants.count, sizeof *reader.functions)};
    struct jfr_stack *by_constant = xcalloc(pools->constants.count, sizeof *by_constant);
    struct jfr_stack *stacks = xmalloc(count, sizeof *stacks);
    for (size_t i = 0; i < count; i++) {
        if (i + FAR_AHEAD < count) {
            __builtin_prefetch(&pools->constants.items[constants[i + FAR_AHEAD]]);
            prefetch(pools->constants.items[constants[i + NEAR_AHEAD]].bytes);
        }
        if (!by_constant[constants[i]].leaf)
            by_constant[constants[i]] = add_stack(&reader, constants[i]);
        stacks[i] = by_constant[constants[i]];
    }
    free_reader(&reader);
    free(by_constant);
    free(constants);
    return stacks;
}
