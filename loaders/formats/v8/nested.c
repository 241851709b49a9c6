/* The old form of a V8 profile, in which the JSON nests as deep as the calls. */
#include "loaders/formats/v8/profile.h"

/* A node's members may follow its children, so it is kept until the whole tree has been read. */
struct nested_node {
    string_id name, url;
    uint32_t line, column; /* one more than was written */
    uint32_t parent;
    int64_t id, hits;
};

struct reader {
    struct json *json;
    struct symbols *symbols;
    ARRAY(struct nested_node) nodes;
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
        json_expect_number(json, json_read(json), "id", 0, &node->id);
        break;
    case V8_HIT_COUNT:
        json_expect_number(json, json_read(json), "hitCount", 0, &node->hits);
        break;
    default:
        json_skip(json);
    }
}

static void read_nodes(struct reader *reader)
{
    struct json *json = reader->json;
    bool is_among_children = false;
    for (uint32_t open = open_node(reader, NO_KEY);
         open != NO_KEY && json->state == JSON_READING;) {
        if (!json_next(json)) {
            open = is_among_children ? open : reader->nodes.items[open].parent;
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

/* Writers of this form count lines from 0 or from 1. The root's line, being unknown, is one less.
 */
static bool add_node(struct reader *reader, const struct nested_node *node, struct id_tree *tree)
{
    struct json *json = reader->json;
    bool counts_from_one = reader->nodes.items[0].line == 1;
    struct function_spec function = {
        .name = symbols_string(reader->symbols, node->name),
        .file = symbols_string(reader->symbols, node->url),
        .line = node->line - (node->line && counts_from_one),
        .discriminator = node->column - (node->column && counts_from_one),
    };
    uint32_t index = id_tree_index(tree, node->id);
    tree->nodes.items[index].count = node->hits;
    return id_tree_define(tree, index, v8_frame(json->load->builder, function), json, NULL) &&
           (node->parent == NO_KEY ||
            id_tree_link(tree, id_tree_index(tree, reader->nodes.items[node->parent].id), index,
                         json, NULL));
}

void v8_read_nested_nodes(struct json *json, struct v8_profile *profile)
{
    struct reader reader = {json, builder_symbols(json->load->builder)};
    read_nodes(&reader);
    for (size_t i = 0; i < reader.nodes.count && json->state != JSON_FAILED; i++)
        add_node(&reader, &reader.nodes.items[i], &profile->tree);
    array_free(&reader.nodes);
}
