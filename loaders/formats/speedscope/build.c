/* From a speedscope file as it was read, to the tree. */
#include <inttypes.h>

#include "loaders/formats/speedscope/document.h"
#include "model/base/number.h"

struct values {
    struct load *load;
    const struct speedscope_profile *profile;
    struct span rest;
    metric_id metric;
    int shift;
};

static struct values open_values(const struct speedscope_profile *profile, struct load *load)
{
    const struct speedscope_unit *unit = profile->unit;
    struct metric_spec spec = {span_of(unit->metric), unit->unit,
                               .unit_unknown = unit->unit == UNIT_COUNT};
    metric_id metric = builder_metric(load->builder, &spec);
    if (profile->has_fractions && unit->unit != UNIT_NANOSECONDS)
        builder_allow_fractions(load->builder, metric);
    bool is_scaled = builder_metrics(load->builder)->items[metric].scale != 1;
    return (struct values){load, profile, buffer_span(&profile->values), metric,
                           is_scaled ? METRIC_FRACTION_DIGITS : unit->shift};
}

static bool take_value(struct values *values, int64_t *value)
{
    struct span text = span_take_until(&values->rest, ' ');
    return parse_decimal(text, values->shift, value) ||
           error_at(&values->load->error, values->profile->position,
                    "the value %.*s in this profile overflows: it is past the limit of 2^63",
                    SPAN_ARG(text));
}

static node_id *add_stacks(const struct speedscope *document, const struct key_table *stacks,
                           struct builder *builder)
{
    node_id *nodes = xmalloc(stacks->keys.count, sizeof *nodes);
    for (size_t i = 0; i < stacks->keys.count; i++) {
        uint64_t pair = stacks->keys.items[i];
        uint32_t caller = key_high(pair);
        node_id parent = caller == NO_KEY ? ROOT_NODE : nodes[caller];
        frame_id frame = document->frames.items[key_low(pair)];
        nodes[i] = frame == NO_FRAME ? parent : builder_child(builder, parent, frame);
    }
    return nodes;
}

/* For several processes, rbspy gives each the weights of all. */
static bool has_extra_equal_weights(const struct speedscope_profile *profile)
{
    struct span rest = buffer_span(&profile->values), first = span_take_until(&rest, ' ');
    while (rest.size)
        if (!span_equal(span_take_until(&rest, ' '), first))
            return false;
    return profile->value_count > profile->samples.count;
}

static bool add_samples(const struct speedscope *document, struct values *weights, label_set labels)
{
    const struct speedscope_profile *profile = weights->profile;
    struct load *load = weights->load;
    if (profile->samples.count != profile->value_count && !document->is_cut &&
        !has_extra_equal_weights(profile))
        return error_at(&load->error, profile->position,
                        "this profile has %zu samples but %zu weights", profile->samples.count,
                        profile->value_count);
    node_id *nodes = add_stacks(document, &profile->stacks, load->builder);
    /* Each sample starts where the one before ends. */
    int64_t time = NO_TIME;
    if (profile->unit->unit == UNIT_NANOSECONDS &&
        !parse_decimal(buffer_span(&profile->start_value), weights->shift, &time))
        time = 0;
    bool added = true;
    for (size_t i = 0; i < MIN(profile->samples.count, profile->value_count); i++) {
        uint32_t stack = profile->samples.items[i];
        int64_t weight;
        added = take_value(weights, &weight);
        if (!added)
            break;
        sample_id sample = builder_timed_sample(
            load->builder, stack == NO_KEY ? ROOT_NODE : nodes[stack], labels, time);
        builder_add_value(load->builder, sample, weights->metric, weight);
        time = time == NO_TIME ? time : saturating_sum(time, MAX(weight, 0));
    }
    builder_note_time(load->builder, time);
    free(nodes);
    return added;
}

/* The order of the events holds, so a time that goes back is raised to the one before. */
static bool add_events(struct event_nester *nester, struct event_log *event_log,
                       struct values *times, int64_t end, label_set labels)
{
    int64_t latest = INT64_MIN;
    uint64_t raised = 0;
    for (size_t i = 0; i < event_log->events.count; i++) {
        int64_t time;
        if (!take_value(times, &time))
            return false;
        raised += time < latest;
        event_log->events.items[i].start = latest = MAX(time, latest);
    }
    if (raised)
        load_warn(times->load,
                  "out-of-order events were given the time of the event before (%" PRIu64
                  " in all)",
                  raised);
    return event_log_build(nester, event_log, labels, times->metric, end);
}

static label_set thread_of(const struct speedscope *document, size_t index, struct builder *builder)
{
    struct buffer name = {0};
    buffer_add(&name,
               symbols_string(builder_symbols(builder), document->profiles.items[index].name));
    if (!name.size)
        buffer_printf(&name, "profile %zu", index + 1);
    label_set labels = builder_thread(builder, &(struct thread_spec){buffer_span(&name)}, NULL, 0);
    buffer_free(&name);
    return labels;
}

static bool add_profile(struct speedscope *document, size_t index, struct event_nester *nester)
{
    struct load *load = nester->load;
    struct speedscope_profile *profile = &document->profiles.items[index];
    if (!profile->unit)
        return document->is_cut ||
               error_at(&load->error, profile->position, "expected a profile with a 'unit'");
    struct values values = open_values(profile, load);
    label_set labels = thread_of(document, index, load->builder);
    if (!profile->is_evented)
        return add_samples(document, &values, labels);
    int64_t end;
    bool may_lack_events = document->is_cut && index + 1 == document->profiles.count;
    if (may_lack_events || !parse_decimal(buffer_span(&profile->end_value), values.shift, &end))
        end = INT64_MIN;
    return add_events(nester, &profile->event_log, &values, end, labels);
}

bool speedscope_build(struct speedscope *document, struct load *load)
{
    if (document->frames_needed > document->frames.count)
        return document->is_cut
                   ? error_at(&load->error, load->damage.position,
                              "the JSON is cut short here, before the names of its frames")
                   : error_at(&load->error, document->highest_use,
                              "there is no frame %zu: 'shared.frames' has %zu",
                              document->frames_needed - 1, document->frames.count);
    struct event_nester nester = {load, document->frames.items, document->frames.count,
                                  .leave_ends_inner_calls = true,
                                  .is_of_samples = document->is_sampled};
    bool built = true;
    for (size_t i = 0; i < document->profiles.count && built; i++)
        built = add_profile(document, i, &nester);
    event_nester_finish(&nester);
    return built;
}
