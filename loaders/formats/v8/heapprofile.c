/* V8's sampling heap profile, as 'node --heap-prof' and Chrome DevTools write it. */
#include "loaders/formats/v8/profile.h"
#include "loaders/json/detect.h"

enum { HEAD = V8_KEY_COUNT, SELF_SIZE };

static const struct json_key keys[] = {
    V8_KEYS,
    [HEAD] = JSON_KEY("head"),
    [SELF_SIZE] = JSON_KEY("selfSize"),
};

/* Either key may come after all the children. */
static enum bid bid(const struct head *head)
{
    return json_head_has(head, "head.callFrame") || json_head_has(head, "head.selfSize")
               ? BID_STRONG
               : BID_NO;
}

static bool search(struct input *input)
{
    return json_search(input, "head.selfSize");
}

/* V8 has already scaled the sizes up from its samples. */
static bool build(struct v8_profile *profile, struct load *load)
{
    if (!v8_place_nodes(profile, load))
        return false;
    metric_id bytes =
        builder_metric(load->builder, &(struct metric_spec){SPAN("heap-bytes"), UNIT_BYTES});
    for (size_t i = 0; i < profile->tree.nodes.count; i++) {
        const struct id_node *node = &profile->tree.nodes.items[i];
        builder_add(load->builder, node->place, bytes, node->count);
    }
    return true;
}

/* The list of samples is passed over: it disagrees with the tree, and names nodes that it lacks. */
static bool load_heapprofile(struct load *load)
{
    struct v8_profile profile = {.maps = source_maps_open(load)};
    struct json json;
    json_open(&json, load, JSON_KEYS(keys));
    json_enter(&json, JSON_OBJECT);
    while (json_next(&json))
        if (json.key == HEAD && !profile.tree.nodes.count)
            v8_read_heap_nodes(&json, &profile, SELF_SIZE);
        else
            json_skip(&json);
    if (!profile.tree.nodes.count && json.state == JSON_READING)
        json_fail(&json, NULL, "expected a V8 heap profile, with a 'head'");
    bool loaded = json_close(&json) && build(&profile, load);
    source_maps_close(profile.maps);
    v8_free(&profile);
    return loaded;
}

const struct loader loader_heapprofile = {
    .name = "heapprofile",
    .summary = "V8 sampling heap profiles, from 'node --heap-prof' and Chrome DevTools",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_heapprofile,
};
