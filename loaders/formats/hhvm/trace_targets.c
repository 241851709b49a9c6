#include "loaders/formats/hhvm/trace_targets.h"

/* At one offset, translations precede target profiles, since NO_NODE is the largest node. */
static int compare_places(const void *first, const void *second)
{
    const struct hhvm_place *a = first, *b = second;
    if (a->function != b->function)
        return COMPARE(a->function, b->function);
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    if (a->translation != b->translation)
        return COMPARE(a->translation, b->translation);
    return COMPARE(a->description.start, b->description.start);
}

static bool encloses(const struct hhvm_place *translation, const struct hhvm_place *target)
{
    return translation->function == target->function && target->start <= translation->end;
}

void hhvm_attach_targets(struct hhvm_tree *tree, struct hhvm_place *places, size_t count,
                         const struct buffer *descriptions)
{
    if (count)
        qsort(places, count, sizeof *places, compare_places);
    ARRAY(const struct hhvm_place *) started = {0};
    for (size_t i = 0; i < count; i++) {
        const struct hhvm_place *place = &places[i];
        if (place->translation != NO_NODE) {
            array_push(&started, place);
            continue;
        }
        while (started.count && !encloses(array_last(&started), place))
            started.count--;
        node_id node = started.count ? array_last(&started)->translation : place->function;
        hhvm_tree_add_target_profile(tree, node, hhvm_text_in(descriptions, place->description));
    }
    array_free(&started);
}
