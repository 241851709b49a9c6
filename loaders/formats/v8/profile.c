#include "loaders/formats/v8/profile.h"

struct function_spec v8_call_frame(const struct json_value *call_frame)
{
    return (struct function_spec){
        .name = json_text(json_get(call_frame, V8_FUNCTION_NAME)),
        .file = json_text(json_get(call_frame, V8_URL)),
        .line = json_ordinal(json_get(call_frame, V8_LINE), 0),
        .discriminator = json_ordinal(json_get(call_frame, V8_COLUMN), 0),
    };
}

struct v8_ticks v8_ticks_of(const struct json_value *item)
{
    return (struct v8_ticks){json_ordinal(json_get(item, V8_TICKS_LINE), 1),
                             json_ordinal(json_get(item, V8_TICKS), 1)};
}

void v8_add_ticks(struct v8_profile *profile, struct builder *builder, uint32_t node,
                  struct v8_function function, struct v8_ticks ticks)
{
    if (ticks.count && function.frame != NO_FRAME)
        v8_lines_add(&profile->lines, node,
                     v8_function_site(function, profile->maps, builder, ticks.line), ticks.count);
}

static bool read_index(struct json *json, const struct json_value *value, const char *what,
                       struct id_tree *tree, uint32_t *index)
{
    int64_t id;
    if (!json_expect_number(json, value, what, 0, &id))
        return false;
    *index = id_tree_index(tree, id);
    return true;
}

static bool read_links(struct json *json, const struct json_value *node, struct id_tree *tree,
                       uint32_t index)
{
    uint32_t other;
    const struct json_value *children = json_get(node, V8_CHILDREN);
    JSON_FOR_EACH (child, children)
        if (!read_index(json, child, "children", tree, &other) ||
            !id_tree_link(tree, index, other, json, child))
            return false;
    const struct json_value *parent = json_get(node, V8_PARENT);
    return !parent || (read_index(json, parent, "parent", tree, &other) &&
                       id_tree_link(tree, other, index, json, parent));
}

bool v8_read_node(struct json *json, const struct json_value *item, void *context)
{
    struct v8_profile *profile = context;
    struct id_tree *tree = &profile->tree;
    struct builder *builder = json->load->builder;
    const struct json_value *call_frame = json_get(item, V8_CALL_FRAME);
    if (!json_is(call_frame, JSON_OBJECT))
        return json_fail(json, item, "expected a node with a 'callFrame'");
    int64_t id;
    if (!json_expect_member(json, item, V8_ID, 0, &id))
        return false;
    struct function_spec spec = v8_call_frame(call_frame);
    struct v8_function function =
        v8_function_of(&profile->functions, profile->maps, builder, &spec);
    uint32_t index = id_tree_index(tree, id);
    const struct json_value *lines = json_get(item, V8_POSITION_TICKS);
    JSON_FOR_EACH (line, lines)
        v8_add_ticks(profile, builder, index, function, v8_ticks_of(line));
    const struct json_value *hits = json_get(item, V8_HIT_COUNT);
    return (!hits ||
            json_expect_number(json, hits, "hitCount", 0, &tree->nodes.items[index].count)) &&
           id_tree_define(tree, index, function.frame, json, item) &&
           read_links(json, item, tree, index);
}

bool v8_read_sample(struct json *json, const struct json_value *item, void *context)
{
    struct v8_profile *profile = context;
    uint32_t index;
    if (!read_index(json, item, "samples", &profile->tree, &index))
        return false;
    array_push(&profile->samples, index);
    return true;
}

bool v8_read_time(struct json *json, const struct json_value *item, void *context)
{
    struct v8_profile *profile = context;
    int64_t time;
    if (!json_expect_number(json, item, profile->has_timestamps ? "timestamps" : "timeDeltas",
                            MICROSECOND_DIGITS, &time))
        return false;
    array_push(&profile->times, time);
    return true;
}

bool v8_place_nodes(struct v8_profile *profile, struct load *load)
{
    if (!id_tree_build(&profile->tree, load))
        return false;
    for (size_t i = 0; i < profile->tree.nodes.count; i++)
        if (profile->tree.nodes.items[i].place != NO_NODE)
            source_maps_note(profile->maps, profile->tree.nodes.items[i].place, profile->labels);
    return true;
}

void v8_free(struct v8_profile *profile)
{
    id_tree_free(&profile->tree);
    v8_functions_free(&profile->functions);
    v8_lines_free(&profile->lines);
    array_free(&profile->samples);
    array_free(&profile->times);
}
