#include "loaders/formats/v8/lines.h"

#include "model/base/number.h"
#include "model/base/sorted.h"

void v8_lines_add(struct v8_lines *lines, uint32_t node, frame_id site, uint32_t ticks)
{
    array_extend(&lines->nodes, node + 1, (struct v8_node_lines){0});
    struct v8_node_lines *own = &lines->nodes.items[node];
    if (!own->count || own->first + own->count != lines->list.count)
        *own = (struct v8_node_lines){.first = (uint32_t)lines->list.count};
    int64_t earlier = own->count ? array_last(&lines->list).ticks : 0;
    array_push(&lines->list, (struct v8_line){site, earlier + ticks});
    own->count++;
}

static struct v8_node_lines *lines_of(const struct v8_lines *lines, uint32_t node)
{
    return node < lines->nodes.count && lines->nodes.items[node].count ? &lines->nodes.items[node]
                                                                       : NULL;
}

void v8_lines_announce(struct v8_lines *lines, const struct v8_cost *cost)
{
    struct v8_node_lines *own = lines_of(lines, cost->node);
    for (enum v8_metric metric = 0; own && metric < V8_METRIC_COUNT; metric++)
        own->totals[metric] += cost->values[metric];
}

/* Rounding the running sum makes the shares add up to the whole. */
static void share_out(const struct v8_node_lines *own, struct v8_line *list)
{
    for (enum v8_metric metric = 0; metric < V8_METRIC_COUNT; metric++) {
        int64_t shared = 0;
        for (uint32_t i = 0; i < own->count; i++) {
            int64_t sum =
                scale_down(own->totals[metric], list[i].ticks, list[own->count - 1].ticks);
            list[i].due[metric] = sum - shared;
            shared = sum;
        }
    }
}

/* Steps of the golden ratio spread each line's samples evenly over the run, so that a range of
 * time shows about the same proportions as the whole. */
static struct v8_line *line_in_turn(struct v8_node_lines *own, struct v8_line *list)
{
    const uint64_t golden_step = 0x9e3779b9, circle = UINT64_C(1) << 32;
    int64_t tick = scale_down(list[own->count - 1].ticks,
                              (int64_t)(own->turn++ * golden_step % circle), (int64_t)circle);
    return &list[PARTITION_POINT(i, own->count - 1, list[i].ticks <= tick)];
}

/* What is still due adds up to what is still to come, so there is such a line. */
static struct v8_line *first_line_due(struct v8_node_lines *own, struct v8_line *list,
                                      enum v8_metric metric)
{
    while (!list[own->full_lines[metric]].due[metric])
        own->full_lines[metric]++;
    return &list[own->full_lines[metric]];
}

/* A cost goes to one line, and to others only with what that line has no room for. */
static void charge_lines(struct v8_node_lines *own, struct v8_line *list,
                         const struct v8_cost *cost, struct builder *builder,
                         const metric_id metrics[V8_METRIC_COUNT])
{
    if (!own->turn)
        share_out(own, list);
    node_id caller = builder_stacks(builder)->nodes[cost->place].parent;
    struct v8_line *line = line_in_turn(own, list);
    sample_id sample = NO_SAMPLE;
    for (enum v8_metric metric = 0; metric < V8_METRIC_COUNT; metric++) {
        for (int64_t left = cost->values[metric], part; left; left -= part) {
            if (!line->due[metric]) {
                line = first_line_due(own, list, metric);
                sample = NO_SAMPLE;
            }
            if (sample == NO_SAMPLE)
                sample = builder_timed_sample(builder, builder_child(builder, caller, line->site),
                                              cost->labels, cost->time);
            part = MIN(left, line->due[metric]);
            line->due[metric] -= part;
            builder_add_value(builder, sample, metrics[metric], part);
        }
    }
}

void v8_lines_charge(struct v8_lines *lines, const struct v8_cost *cost, struct builder *builder,
                     const metric_id metrics[V8_METRIC_COUNT])
{
    struct v8_node_lines *own = lines_of(lines, cost->node);
    if (own) {
        charge_lines(own, &lines->list.items[own->first], cost, builder, metrics);
        return;
    }
    sample_id sample = builder_timed_sample(builder, cost->place, cost->labels, cost->time);
    for (enum v8_metric metric = 0; metric < V8_METRIC_COUNT; metric++)
        if (cost->values[metric])
            builder_add_value(builder, sample, metrics[metric], cost->values[metric]);
}

void v8_lines_free(struct v8_lines *lines)
{
    array_free(&lines->list);
    array_free(&lines->nodes);
}
