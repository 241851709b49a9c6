#include "model/labels.h"

#include "model/base/key_table.h"

static int compare_labels(const void *left, const void *right)
{
    const struct label *a = left, *b = right;
    return COMPARE(key_of_pair(a->key, a->value), key_of_pair(b->key, b->value));
}

label_set labels_intern(struct labels *labels, struct label *list, size_t count)
{
    qsort(list, count, sizeof *list, compare_labels);
    array_reserve(&labels->members, labels->members.count + count);
    struct hash_probe probe =
        hash_index_probe(&labels->index, hash_bytes(list, count * sizeof *list));
    label_set set;
    while (hash_probe_next(&probe, &set)) {
        struct label_range known = labels_of(labels, set);
        if (known.count == count && memcmp(known.items, list, count * sizeof *list) == 0)
            return set;
    }
    set = (label_set)labels->ends.count;
    hash_probe_insert(&probe, set);
    for (size_t i = 0; i < count; i++)
        array_push(&labels->members, list[i]);
    array_push(&labels->ends, labels->members.count);
    return set;
}

void labels_free(struct labels *labels)
{
    array_free(&labels->members);
    array_free(&labels->ends);
    hash_index_free(&labels->index);
}

frame_id label_find(struct label_range range, const struct symbols *symbols, struct span key)
{
    for (size_t i = 0; i < range.count; i++)
        if (label_has_key(&range.items[i], symbols, key))
            return range.items[i].value;
    return NO_FRAME;
}

bool label_is_shown(const struct label *label, const struct symbols *symbols)
{
    return !label_has_key(label, symbols, SPAN(LABEL_TRACK)) &&
           !label_has_key(label, symbols, SPAN(LABEL_BASE));
}
