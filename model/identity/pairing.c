#include "model/identity/pairing.h"

#include "model/base/sorted.h"

/* A function whose counterpart takes some finding. Sorting brings its rivals next to it. */
struct rival {
    string_id file, module, name;
    unsigned kind;
    bool is_added;
    uint64_t position;
    function_id function;
};

struct placed_landmark {
    string_id file, module;
    struct landmark landmark;
};

struct pairing {
    const struct pairing_spec *spec;
    struct entries *known, *added;
    struct symbols *symbols; /* the builder's */
    ARRAY(struct rival) rivals;
    ARRAY(struct placed_landmark) landmarks;
    ARRAY(struct landmark) sorted_landmarks; /* the same, less their places */
};

static function_id last_named(const struct entries *entries, string_id name)
{
    return name < entries->last_named.count ? entries->last_named.items[name] : NO_FUNCTION;
}

static function_id only_named(const struct entries *entries, string_id name)
{
    function_id id = last_named(entries, name);
    return entries->list.items[id].previous_namesake ? NO_FUNCTION : id;
}

static void note_neighbours(struct entries *entries, const struct stacks *stacks,
                            const struct symbols *symbols)
{
    struct entry *list = entries->list.items;
    const struct node *nodes = stacks->nodes;
    for (node_id node = MAX(entries->noted_until, 1); node < stacks->count; node++) {
        struct entry *callee = &list[frame_function_id(symbols, nodes[node].frame)];
        struct entry *caller = &list[frame_function_id(symbols, nodes[nodes[node].parent].frame)];
        callee->neighbours.callers |= UINT64_C(1) << (hash_number(caller->name) % 64);
        caller->neighbours.callees |= UINT64_C(1) << (hash_number(callee->name) % 64);
    }
    entries->noted_until = stacks->count;
}

/* This takes a pass over both trees, which most profiles never need. */
static void need_neighbours(struct pairing *pairing)
{
    note_neighbours(pairing->known, builder_stacks(pairing->spec->builder), pairing->symbols);
    note_neighbours(pairing->added, &pairing->spec->recording->stacks,
                    pairing->spec->recording->symbols);
}

static void pair(struct pairing *pairing, function_id known, function_id added)
{
    pairing->known->list.items[known].counterpart = added;
    pairing->added->list.items[added].counterpart = known;
}

static bool is_anonymous(const struct pairing *pairing, string_id name)
{
    return name_is_anonymous(symbols_string(pairing->symbols, name));
}

/* The known function that alone has the name which this added one alone has, if both are free. */
static struct entry *only_candidate(const struct pairing *pairing, const struct entry *added)
{
    struct entry *known = &pairing->known->list.items[only_named(pairing->known, added->name)];
    bool fits = known != pairing->known->list.items && !known->counterpart && !added->counterpart &&
                known->kind == added->kind && only_named(pairing->added, added->name);
    return fits ? known : NULL;
}

static bool has_moved(struct pairing *pairing, const struct entry *known, const struct entry *added)
{
    if (!pairing->spec->is_one_program || is_anonymous(pairing, added->name))
        return false;
    need_neighbours(pairing);
    return known->neighbours.callers & added->neighbours.callers;
}

/* A function that turns up under another path, with its caller, shows what that path was called. */
static void resolve_paths(struct pairing *pairing)
{
    struct path_table *paths = pairing->spec->paths;
    struct entry *list = pairing->added->list.items;
    path_table_match(paths, pairing->symbols);
    for (function_id id = 1; id < pairing->added->list.count; id++) {
        const struct entry *known = only_candidate(pairing, &list[id]);
        if (known &&
            (known->file != path_table_resolve(paths, list[id].file) ||
             known->module != path_table_resolve(paths, list[id].module)) &&
            has_moved(pairing, known, &list[id])) {
            path_table_pair(paths, known->file, list[id].file);
            path_table_pair(paths, known->module, list[id].module);
        }
    }
    for (function_id id = 1; id < pairing->added->list.count; id++) {
        list[id].file = path_table_resolve(paths, list[id].file);
        list[id].module = path_table_resolve(paths, list[id].module);
    }
}

static void add_landmark(struct pairing *pairing, const struct entry *known,
                         const struct entry *added)
{
    if (known->position && added->position && !is_anonymous(pairing, added->name))
        array_push(&pairing->landmarks,
                   (struct placed_landmark){
                       added->file, added->module, {known->position, added->position}});
}

static void add_rival(struct pairing *pairing, bool is_added, function_id id)
{
    const struct entry *entry = &(is_added ? pairing->added : pairing->known)->list.items[id];
    array_push(&pairing->rivals, (struct rival){entry->file, entry->module, entry->name,
                                                entry->kind, is_added, entry->position, id});
}

/* Nearly every function is the only one of its name, and is where it was. */
static void pair_plain_cases(struct pairing *pairing, bool drops_parts)
{
    for (function_id id = 1; id < pairing->added->list.count; id++) {
        const struct entry *added = &pairing->added->list.items[id];
        const struct entry *known = only_candidate(pairing, added);
        function_id last_known = last_named(pairing->known, added->name);
        if (known && known->file == added->file && known->module == added->module &&
            known->position == added->position) {
            pair(pairing, last_known, id);
            add_landmark(pairing, known, added);
        } else if (last_known || (drops_parts && !only_named(pairing->added, added->name))) {
            add_rival(pairing, true, id);
            for (function_id other = added->previous_namesake ? NO_FUNCTION : last_known; other;
                 other = pairing->known->list.items[other].previous_namesake)
                add_rival(pairing, false, other);
        }
    }
}

static int compare_groups(const struct rival *a, const struct rival *b)
{
    int order = COMPARE(key_of_pair(a->file, a->module), key_of_pair(b->file, b->module));
    return order ? order : COMPARE(key_of_pair(a->name, a->kind), key_of_pair(b->name, b->kind));
}

static int compare_rivals(const void *left, const void *right)
{
    const struct rival *a = left, *b = right;
    int order = compare_groups(a, b);
    order = order ? order : COMPARE(a->is_added, b->is_added);
    order = order ? order : COMPARE(a->position, b->position);
    return order ? order : COMPARE(a->function, b->function);
}

static void sort_rivals(struct pairing *pairing)
{
    if (pairing->rivals.count)
        qsort(pairing->rivals.items, pairing->rivals.count, sizeof(struct rival), compare_rivals);
}

static void join_indistinguishable(struct pairing *pairing)
{
    struct rival *rivals = pairing->rivals.items;
    size_t kept = 0;
    for (size_t i = 0; i < pairing->rivals.count; i++) {
        if (kept && rivals[kept - 1].is_added && !compare_groups(&rivals[kept - 1], &rivals[i]) &&
            rivals[kept - 1].position == rivals[i].position)
            pairing->added->list.items[rivals[i].function].same_as = rivals[kept - 1].function;
        else
            rivals[kept++] = rivals[i];
    }
    pairing->rivals.count = kept;
}

/* The rivals from `start` on that share a name and a place. Those before `split` are known. */
struct group {
    size_t start, split, end;
};

/* Moves on from a group, or from all zeros to the first. Returns false after the last. */
static bool next_group(const struct pairing *pairing, struct group *group)
{
    const struct rival *rivals = pairing->rivals.items;
    group->start = group->split = group->end;
    for (; group->end < pairing->rivals.count &&
           !compare_groups(&rivals[group->start], &rivals[group->end]);
         group->end++)
        group->split += !rivals[group->end].is_added;
    return group->start < group->end;
}

static int compare_landmarks(const void *left, const void *right)
{
    const struct placed_landmark *a = left, *b = right;
    int order = COMPARE(key_of_pair(a->file, a->module), key_of_pair(b->file, b->module));
    order = order ? order : COMPARE(a->landmark.known, b->landmark.known);
    return order ? order : COMPARE(a->landmark.added, b->landmark.added);
}

static void sort_landmarks(struct pairing *pairing)
{
    if (pairing->landmarks.count)
        qsort(pairing->landmarks.items, pairing->landmarks.count, sizeof(struct placed_landmark),
              compare_landmarks);
    pairing->sorted_landmarks.count = 0;
    array_reserve(&pairing->sorted_landmarks, pairing->landmarks.count);
    for (size_t i = 0; i < pairing->landmarks.count; i++)
        array_push(&pairing->sorted_landmarks, pairing->landmarks.items[i].landmark);
}

static size_t count_landmarks_before(const struct pairing *pairing, uint64_t place)
{
    const struct placed_landmark *list = pairing->landmarks.items;
    return PARTITION_POINT(i, pairing->sorted_landmarks.count,
                           key_of_pair(list[i].file, list[i].module) < place);
}

static void pair_group(struct pairing *pairing, struct group group)
{
    need_neighbours(pairing);
    const struct rival *rivals = pairing->rivals.items + group.start;
    size_t count = group.end - group.start, known_count = group.split - group.start;
    struct namesake *namesakes = xmalloc(count, sizeof *namesakes);
    for (size_t i = 0; i < count; i++) {
        const struct entries *side = rivals[i].is_added ? pairing->added : pairing->known;
        namesakes[i] = (struct namesake){rivals[i].function, rivals[i].position,
                                         side->list.items[rivals[i].function].neighbours};
    }
    uint64_t place = key_of_pair(rivals->file, rivals->module);
    size_t first = count_landmarks_before(pairing, place);
    namesakes_pair((struct namesakes){namesakes, known_count},
                   (struct namesakes){namesakes + known_count, count - known_count},
                   (struct landmarks){pairing->sorted_landmarks.items + first,
                                      count_landmarks_before(pairing, place + 1) - first});
    for (size_t i = 0; i < known_count; i++)
        if (namesakes[i].counterpart)
            pair(pairing, namesakes[i].function, namesakes[i].counterpart);
    free(namesakes);
}

/* Functions with no namesake in their file go first: they show how far its lines have shifted. */
static void pair_by_place(struct pairing *pairing, bool those_alone)
{
    sort_landmarks(pairing);
    for (struct group group = {0}; next_group(pairing, &group);) {
        const struct rival *first = &pairing->rivals.items[group.start];
        bool is_alone = group.end - group.start == 2 && !is_anonymous(pairing, first->name);
        if (group.split == group.start || group.split == group.end || is_alone != those_alone)
            continue;
        pair_group(pairing, group);
        const struct entry *known = &pairing->known->list.items[first->function];
        if (is_alone && known->counterpart)
            add_landmark(pairing, known, &pairing->added->list.items[known->counterpart]);
    }
}

static bool may_be_same(string_id a, string_id b)
{
    return a == b || a == NO_STRING || b == NO_STRING;
}

static void pair_by_name(struct pairing *pairing)
{
    for (size_t i = 0; i < pairing->rivals.count; i++) {
        const struct rival *rival = &pairing->rivals.items[i];
        if (!rival->is_added)
            continue;
        const struct entry *added = &pairing->added->list.items[rival->function];
        const struct entry *known = only_candidate(pairing, added);
        if (!known || (known->file == added->file && known->module == added->module))
            continue;
        if ((may_be_same(known->file, added->file) && may_be_same(known->module, added->module)) ||
            has_moved(pairing, known, added))
            pair(pairing, last_named(pairing->known, added->name), rival->function);
    }
}

static void add_rivals_with_ids(struct pairing *pairing, const struct entries *side, bool is_added)
{
    for (size_t i = 0; i < side->with_ids.count; i++) {
        function_id id = side->with_ids.items[i];
        const struct entry *entry = &side->list.items[id];
        if (!entry->counterpart)
            array_push(&pairing->rivals,
                       (struct rival){
                           .name = entry->name_without_id, entry->kind, is_added, .function = id});
    }
}

/* In the order in which each profile names them. What stands for two ids is named after neither. */
static void pair_across_runs(struct pairing *pairing)
{
    pairing->rivals.count = 0;
    add_rivals_with_ids(pairing, pairing->known, false);
    add_rivals_with_ids(pairing, pairing->added, true);
    sort_rivals(pairing);
    for (struct group group = {0}; next_group(pairing, &group);) {
        for (size_t i = 0; i < MIN(group.split - group.start, group.end - group.split); i++) {
            const struct rival *known = &pairing->rivals.items[group.start + i];
            pair(pairing, known->function, pairing->rivals.items[group.split + i].function);
            struct function *function = &pairing->symbols->functions.items[known->function];
            function->name = known->name;
            function->discriminator = known->function;
        }
    }
}

void pair_functions(const struct pairing_spec *spec)
{
    struct pairing pairing = {spec, spec->known, spec->added, builder_symbols(spec->builder)};
    resolve_paths(&pairing);
    pair_plain_cases(&pairing, spec->drops_parts);
    sort_rivals(&pairing);
    if (spec->drops_parts)
        join_indistinguishable(&pairing);
    if (pairing.rivals.count) {
        pair_by_place(&pairing, true);
        pair_by_place(&pairing, false);
        pair_by_name(&pairing);
    }
    if (spec->added->with_ids.count)
        pair_across_runs(&pairing);
    array_free(&pairing.rivals);
    array_free(&pairing.landmarks);
    array_free(&pairing.sorted_landmarks);
}
