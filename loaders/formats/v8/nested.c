/* Heap profiles and the old form of CPU profiles, in which the JSON nests as deep as the calls. */
#include "loaders/formats/v8/profile.h"

/* A node's members may follow its children, so it is kept until the whole tree has been read. */
struct nested_node {
    string_id name, url;
    uint32_t line, column; /* one more than was written */
    uint32_t parent;
    int64_t id, count;
    uint32_t first_ticks, end_ticks;
    bool has_count;
};

struct reader {
    struct json *json;
    struct symbols *symbols;
    unsigned count_key;
    bool is_heap;
    ARRAY(struct nested_node) nodes;
    ARRAY(struct v8_ticks) ticks;
};

/* Returns the node that is open afterwards. Some writers give no ids. */
static uint32_t open_node(struct reader *reader, uint32_t parent)
{
    uint32_t index = (uint32_t)reader->nodes.count;
    if (!json_enter(reader->json, JSON_OBJECT))
        return parent;
    array_push(&reader->nodes, (struct nested_node){.parent = parent, .id = INT64_MIN + index});
    return index;
}

static void read_call_frame(struct reader *reader, struct nested_node *node)
{
    struct function_spec function = v8_call_frame(json_read(reader->json));
    node->name = symbols_intern_string(reader->symbols, function.name);
    node->url = symbols_intern_string(reader->symbols, function.file);
    node->line = function.line;
    node->column = (uint32_t)function.discriminator;
}

static void read_ticks(struct reader *reader, struct nested_node *node)
{
    const struct json_value *lines = json_read(reader->json);
    node->first_ticks = (uint32_t)reader->ticks.count;
    JSON_FOR_EACH (line, lines)
        array_push(&reader->ticks, v8_ticks_of(line));
    node->end_ticks = (uint32_t)reader->ticks.count;
}

static void read_count(struct reader *reader, struct nested_node *node)
{
    struct json *json = reader->json;
    const struct json_value *count = json_read(json);
    node->has_count =
        json_expect_number(json, count, json->keys.items[json->key].name, 0, &node->count);
    if (reader->is_heap && node->has_count && node->count < 0)
        json_fail(json, count, "expected a size that is not negative");
}

static void read_member(struct reader *reader, struct nested_node *node)
{
    struct json *json = reader->json;
    switch (json->key) {
    case V8_FUNCTION_NAME:
        node->name = symbols_intern_string(reader->symbols, json_text(json_read(json)));
        break;
    case V8_URL:
        node->url = symbols_intern_string(reader->symbols, json_text(json_read(json)));
        break;
    case V8_LINE:
        node->line = json_ordinal(json_read(json), 0);
        break;
    case V8_COLUMN:
        node->column = json_ordinal(json_read(json), 0);
        break;
    case V8_ID:
        if (reader->is_heap) /* nothing that is read refers to it */
            json_skip(json);
        else
            json_expect_number(json, json_read(json), "id", 0, &node->id);
        break;
    case V8_CALL_FRAME:
        read_call_frame(reader, node);
        break;
    case V8_POSITION_TICKS:
        read_ticks(reader, node);
        break;
    default:
        if (json->key == reader->count_key)
            read_count(reader, node);
        else
            json_skip(json);
    }
}

/* Returns the node that is open afterwards. */
static uint32_t close_node(struct reader *reader, uint32_t index)
{
    const struct nested_node *node = &reader->nodes.items[index];
    if (reader->is_heap && !node->has_count && reader->json->state == JSON_READING)
        json_fail(reader->json, NULL, "the node that ends here has no 'selfSize'");
    return node->parent;
}

static void read_nodes(struct reader *reader)
{
    struct json *json = reader->json;
    bool is_among_children = false;
    for (uint32_t open = open_node(reader, NO_KEY);
         open != NO_KEY && json->state == JSON_READING;) {
        if (!json_next(json)) {
            open = is_among_children ? open : close_node(reader, open);
            is_among_children = !is_among_children;
        } else if (is_among_children) {
            open = open_node(reader, open);
            is_among_children = false;
        } else if (json->key == V8_CHILDREN && json_peek(json) != JSON_NOTHING) {
            is_among_children = json_enter(json, JSON_ARRAY);
        } else {
            read_member(reader, &reader->nodes.items[open]);
        }
    }
}

/* Writers of the old form count lines from 0 or from 1. The root's line, being unknown, is one
 * less.
 */
static bool add_node(struct reader *reader, const struct nested_node *node,
                     struct v8_profile *profile)
{
    struct id_tree *tree = &profile->tree;
    struct builder *builder = reader->json->load->builder;
    struct json *json = reader->json;
    bool counts_from_one = !reader->is_heap && reader->nodes.items[0].line == 1;
    struct function_spec spec = {
        .name = symbols_string(reader->symbols, node->name),
        .file = symbols_string(reader->symbols, node->url),
        .line = node->line - (node->line && counts_from_one),
        .discriminator = node->column - (node->column && counts_from_one),
    };
    uint32_t index = id_tree_index(tree, node->id);
    tree->nodes.items[index].count = node->count;
    struct v8_function function =
        v8_function_of(&profile->functions, profile->maps, builder, &spec);
    for (uint32_t i = node->first_ticks; i < node->end_ticks; i++)
        v8_add_ticks(profile, builder, index, function, reader->ticks.items[i]);
    return id_tree_define(tree, index, function.frame, json, NULL) &&
           (node->parent == NO_KEY ||
            id_tree_link(tree, id_tree_index(tree, reader->nodes.items[node->parent].id), index,
                         json, NULL));
}

static void read_tree(struct reader *reader, struct v8_profile *profile)
{
    reader->symbols = builder_symbols(reader->json->load->builder);
    read_nodes(reader);
    for (size_t i = 0; i < reader->nodes.count && reader->json->state != JSON_FAILED; i++)
        add_node(reader, &reader->nodes.items[i], profile);
    array_free(&reader->nodes);
    array_free(&reader->ticks);
}

void v8_read_nested_nodes(struct json *json, struct v8_profile *profile)
{
    read_tree(&(struct reader){json, .count_key = V8_HIT_COUNT}, profile);
}

void v8_read_heap_nodes(struct json *json, struct v8_profile *profile, unsigned size_key)
{
    read_tree(&(struct reader){json, .count_key = size_key, .is_heap = true}, profile);
}
