#include "loaders/formats/perf_data/costs.h"

#include "loaders/formats/perf/events.h"

static struct switch_out *switch_out_of(struct costs *costs, uint32_t tid)
{
    uint32_t place = key_table_intern(&costs->tids, tid);
    array_extend(&costs->switch_outs, place + 1, (struct switch_out){NO_TRACE});
    return &costs->switch_outs.items[place];
}

static uint64_t take_increase(struct costs *costs, struct counter counter, uint32_t tid)
{
    uint32_t id = key_table_intern(&costs->counter_ids, counter.id);
    uint32_t place = key_table_intern(&costs->counters, key_of_pair(id, tid));
    array_extend(&costs->counter_values, place + 1, 0);
    uint64_t previous = costs->counter_values.items[place];
    costs->counter_values.items[place] = counter.value;
    /* A total that falls is that of a new thread with an old tid. */
    return counter.value - (previous <= counter.value ? previous : 0);
}

static bool add_cost(struct costs *costs, const struct attrs *attrs, struct cost cost,
                     uint64_t period, uint32_t tid, struct error *error)
{
    if (period > INT64_MAX)
        return error_set(error, "a period overflows: it is past the limit of 2^63");
    cost.value = (int64_t)period;
    array_push(&costs->list, cost);
    if (attrs->list.items[cost.attr].samples_switches)
        switch_out_of(costs, tid)->next_trace = cost.trace;
    return true;
}

bool costs_add_sample(struct costs *costs, const struct header *header, const struct sample *sample,
                      trace_id trace, label_set labels, struct error *error)
{
    const struct attrs *attrs = &header->attrs;
    const struct attr *leader = &attrs->list.items[sample->attr];
    const struct stamp *stamp = &sample->stamp;
    struct cost cost = {stamp->time ? (int64_t)stamp->time : NO_TIME, 0, trace, labels,
                        sample->attr};
    if (!(leader->sample_fields & SAMPLE_READ))
        return add_cost(costs, attrs, cost, sample->period, stamp->tid, error);
    for (size_t i = 0; i < sample->counter_count; i++) {
        struct counter counter = sample_counter(header, sample, i);
        uint64_t increase = take_increase(costs, counter, leader->inherits ? stamp->tid : 0);
        cost.attr = attrs_find(attrs, counter.id);
        if (increase && cost.attr != NO_ATTR &&
            !add_cost(costs, attrs, cost, increase, stamp->tid, error))
            return false;
    }
    return true;
}

void costs_switch_out(struct costs *costs, const struct stamp *stamp, label_set labels)
{
    struct switch_out *switch_out = switch_out_of(costs, stamp->tid);
    struct cost wait = {(int64_t)stamp->time, 0, switch_out->next_trace, labels, NO_ATTR};
    *switch_out = (struct switch_out){NO_TRACE, true, wait};
}

void costs_switch_in(struct costs *costs, const struct stamp *stamp)
{
    struct switch_out *switch_out = switch_out_of(costs, stamp->tid);
    switch_out->wait.value = (int64_t)stamp->time - switch_out->wait.time;
    if (switch_out->is_waiting && switch_out->wait.value > 0)
        array_push(&costs->list, switch_out->wait);
    *switch_out = (struct switch_out){NO_TRACE};
}

/* For the caller to free: by attr, the metrics of those that have samples. */
static struct perf_metrics *add_metrics(const struct costs *costs, const struct attrs *attrs,
                                        struct builder *builder, metric_id *off_cpu)
{
    int64_t *counts = xcalloc(attrs->list.count + 1, sizeof *counts);
    for (size_t i = 0; i < costs->list.count; i++)
        counts[MIN(costs->list.items[i].attr, attrs->list.count)]++;
    metric_id samples = builder_samples_metric(builder);
    struct perf_metrics *metrics = xcalloc(attrs->list.count, sizeof *metrics);
    for (size_t i = 0; i < attrs->list.count; i++) {
        if (!counts[i])
            continue;
        metrics[i] = perf_event_metrics(builder, span_of(attrs->list.items[i].name), true);
        const metric_id counted[] = {samples, metrics[i].event, metrics[i].all_cores};
        for (size_t j = 0; j < ARRAY_LEN(counted); j++)
            if (counted[j] != NO_METRIC)
                builder_count_samples(builder, counted[j], counts[i]);
    }
    if (counts[attrs->list.count])
        *off_cpu = builder_new_metric(
            builder, (struct metric_spec){SPAN("off-cpu"), UNIT_NANOSECONDS, .is_off_cpu = true});
    free(counts);
    return metrics;
}

static bool add_value(struct builder *builder, sample_id sample, metric_id metric, int64_t value)
{
    return metric == NO_METRIC || builder_add_value(builder, sample, metric, value);
}

void costs_build(const struct costs *costs, const struct attrs *attrs, const node_id *nodes,
                 struct builder *builder)
{
    metric_id off_cpu = NO_METRIC;
    struct perf_metrics *metrics = add_metrics(costs, attrs, builder, &off_cpu);
    metric_id samples = builder_samples_metric(builder);
    bool added = !builder_failure(builder);
    for (size_t i = 0; added && i < costs->list.count; i++) {
        const struct cost *cost = &costs->list.items[i];
        node_id node = cost->trace == NO_TRACE ? ROOT_NODE : nodes[cost->trace];
        sample_id sample = builder_timed_sample(builder, node, cost->labels, cost->time);
        if (cost->attr == NO_ATTR) {
            builder_end_sample(builder, sample, cost->time + cost->value);
            added = add_value(builder, sample, off_cpu, cost->value);
        } else {
            added = add_value(builder, sample, samples, 1) &&
                    add_value(builder, sample, metrics[cost->attr].event, cost->value) &&
                    add_value(builder, sample, metrics[cost->attr].all_cores, cost->value);
        }
    }
    free(metrics);
}

void costs_free(struct costs *costs)
{
    array_free(&costs->list);
    key_table_free(&costs->counter_ids);
    key_table_free(&costs->counters);
    array_free(&costs->counter_values);
    key_table_free(&costs->tids);
    array_free(&costs->switch_outs);
}
