#include "model/recording.h"

struct recording *recording_share(struct recording *recording)
{
    recording->references++;
    return recording;
}

void recording_release(struct recording *recording)
{
    if (!recording || --recording->references)
        return;
    symbols_free(recording->symbols);
    origin_free(&recording->origin);
    metrics_free(&recording->metrics);
    stacks_release(&recording->stacks);
    labels_free(&recording->labels);
    samples_free(&recording->samples);
    free(recording->first_samples);
    free(recording->periods);
    for (size_t i = 0; i < recording->runs.count; i++)
        graph_release(recording->runs.items[i].graph);
    array_free(&recording->runs);
    details_free(&recording->details);
    free(recording);
}

bool recording_is_empty(const struct recording *recording)
{
    const struct samples *samples = &recording->samples;
    for (size_t metric = 0; metric < samples->values.count && recording->stacks.count == 1;
         metric++)
        for (sample_id sample = 0; sample < samples->count; sample++)
            if (samples->values.items[metric][sample])
                return false;
    return recording->stacks.count == 1;
}

static int compare_keys(const void *left, const void *right)
{
    return span_compare(*(const struct span *)left, *(const struct span *)right);
}

struct label_keys recording_label_keys(const struct recording *recording)
{
    struct label_keys keys = {0};
    array_reserve(&keys.list, 1);
    struct key_table seen = {0};
    for (size_t i = 0; i < recording->labels.members.count; i++) {
        const struct label *label = &recording->labels.members.items[i];
        size_t known = seen.keys.count;
        if (key_table_intern(&seen, label->key) == known &&
            label_is_shown(label, recording->symbols))
            array_push(&keys.list, symbols_string(recording->symbols, label->key));
    }
    key_table_free(&seen);
    qsort(keys.list.items, keys.list.count, sizeof *keys.list.items, compare_keys);
    return keys;
}
