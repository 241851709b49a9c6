#include "model/identity/identity.h"

#include "model/base/sorted.h"
#include "model/identity/namesakes.h"
#include "model/identity/path_table.h"

/* A function of either side, as far as the rules look at it. Its strings are the builder's. */
struct entry {
    string_id name, file, module;
    string_id name_without_id; /* NO_STRING unless it stands for a process or a thread */
    unsigned kind;
    uint64_t position;
    struct neighbours neighbours;
    function_id previous_namesake, counterpart, same_as; /* each may be NO_FUNCTION */
};

struct entries {
    ARRAY(struct entry) list;      /* by function */
    ARRAY(function_id) last_named; /* by string */
    ARRAY(function_id) with_ids;
    node_id noted_until; /* the nodes that have gone into the neighbours */
};

struct identities {
    struct builder *builder;
    struct identity_rules rules;
    struct path_table paths;
    struct entries known;
    struct namer namer;
};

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

/* The adding of one profile. */
struct addition {
    struct identities *identities;
    const struct recording *recording;
    struct entries *known, added;
    struct symbols *symbols; /* the builder's */
    ARRAY(struct rival) rivals;
    ARRAY(struct placed_landmark) landmarks;
    ARRAY(struct landmark) sorted_landmarks; /* the same, less their places */
};

unsigned identity_parts(const struct symbols *symbols)
{
    unsigned parts = 0;
    for (size_t id = 0; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        parts |= (function->file ? IDENTITY_FILE : 0U) | (function->module ? IDENTITY_MODULE : 0U) |
                 (function->line || function->discriminator ? IDENTITY_POSITION : 0U);
    }
    return parts;
}

static void enter(struct entries *entries, struct entry entry)
{
    function_id id = (function_id)entries->list.count;
    array_extend(&entries->last_named, entry.name + 1, NO_FUNCTION);
    entry.previous_namesake = entries->last_named.items[entry.name];
    entries->last_named.items[entry.name] = id;
    array_push(&entries->list, entry);
    if (entry.name_without_id)
        array_push(&entries->with_ids, id);
}

static function_id last_named(const struct entries *entries, string_id name)
{
    return name < entries->last_named.count ? entries->last_named.items[name] : NO_FUNCTION;
}

static function_id only_named(const struct entries *entries, string_id name)
{
    function_id id = last_named(entries, name);
    return entries->list.items[id].previous_namesake ? NO_FUNCTION : id;
}

static void entries_free(struct entries *entries)
{
    array_free(&entries->list);
    array_free(&entries->last_named);
    array_free(&entries->with_ids);
}

struct identities *identities_new(struct builder *builder, struct identity_rules rules)
{
    struct identities *identities = xmalloc(1, sizeof *identities);
    *identities = (struct identities){builder, rules};
    array_push(&identities->known.list, (struct entry){0});
    return identities;
}

void identities_free(struct identities *identities)
{
    path_table_free(&identities->paths);
    entries_free(&identities->known);
    namer_free(&identities->namer);
    free(identities);
}

static struct entry describe(struct addition *addition, function_id id)
{
    struct identities *identities = addition->identities;
    struct function_spec spec = symbols_function_spec(addition->recording->symbols, id);
    struct entry entry = {symbols_intern_string(addition->symbols, spec.name),
                          .kind = spec.flags & FUNCTION_KIND_FLAGS};
    if (identities->rules.parts & IDENTITY_FILE)
        entry.file = symbols_intern_string(addition->symbols, spec.file);
    if (identities->rules.parts & IDENTITY_MODULE)
        entry.module = symbols_intern_string(addition->symbols, spec.module);
    if (identities->rules.parts & IDENTITY_POSITION)
        entry.position = namesake_position(spec.line, spec.discriminator);
    path_table_add(&identities->paths, entry.file);
    path_table_add(&identities->paths, entry.module);
    bool is_plain_label = (spec.flags & FUNCTION_GROUP) && !(spec.flags & FUNCTION_TRACK);
    if (!spec.file.size && !spec.module.size && !is_plain_label) {
        struct span plain =
            name_across_runs(&identities->namer, spec.name, spec.flags & FUNCTION_GROUP);
        if (plain.size != spec.name.size)
            entry.name_without_id = symbols_intern_string(addition->symbols, plain);
    }
    return entry;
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
static void need_neighbours(struct addition *addition)
{
    note_neighbours(addition->known, builder_stacks(addition->identities->builder),
                    addition->symbols);
    note_neighbours(&addition->added, &addition->recording->stacks, addition->recording->symbols);
}

static void pair(struct addition *addition, function_id known, function_id added)
{
    addition->known->list.items[known].counterpart = added;
    addition->added.list.items[added].counterpart = known;
}

static bool is_anonymous(const struct addition *addition, string_id name)
{
    return name_is_anonymous(symbols_string(addition->symbols, name));
}

/* The known function that alone has the name which this added one alone has, if both are free. */
static struct entry *only_candidate(const struct addition *addition, const struct entry *added)
{
    struct entry *known = &addition->known->list.items[only_named(addition->known, added->name)];
    bool fits = known != addition->known->list.items && !known->counterpart &&
                !added->counterpart && known->kind == added->kind &&
                only_named(&addition->added, added->name);
    return fits ? known : NULL;
}

static bool has_moved(struct addition *addition, const struct entry *known,
                      const struct entry *added)
{
    if (!addition->identities->rules.is_one_program || is_anonymous(addition, added->name))
        return false;
    need_neighbours(addition);
    return known->neighbours.callers & added->neighbours.callers;
}

/* A function that turns up under another path, with its caller, shows what that path was called. */
static void resolve_paths(struct addition *addition)
{
    struct path_table *paths = &addition->identities->paths;
    struct entry *list = addition->added.list.items;
    path_table_match(paths, addition->symbols);
    for (function_id id = 1; id < addition->added.list.count; id++) {
        const struct entry *known = only_candidate(addition, &list[id]);
        if (known &&
            (known->file != path_table_resolve(paths, list[id].file) ||
             known->module != path_table_resolve(paths, list[id].module)) &&
            has_moved(addition, known, &list[id])) {
            path_table_pair(paths, known->file, list[id].file);
            path_table_pair(paths, known->module, list[id].module);
        }
    }
    for (function_id id = 1; id < addition->added.list.count; id++) {
        list[id].file = path_table_resolve(paths, list[id].file);
        list[id].module = path_table_resolve(paths, list[id].module);
    }
}

static void add_landmark(struct addition *addition, const struct entry *known,
                         const struct entry *added)
{
    if (known->position && added->position && !is_anonymous(addition, added->name))
        array_push(&addition->landmarks,
                   (struct placed_landmark){
                       added->file, added->module, {known->position, added->position}});
}

static void add_rival(struct addition *addition, bool is_added, function_id id)
{
    const struct entry *entry = &(is_added ? &addition->added : addition->known)->list.items[id];
    array_push(&addition->rivals, (struct rival){entry->file, entry->module, entry->name,
                                                 entry->kind, is_added, entry->position, id});
}

/* Nearly every function is the only one of its name, and is where it was. */
static void pair_plain_cases(struct addition *addition, bool drops_parts)
{
    for (function_id id = 1; id < addition->added.list.count; id++) {
        const struct entry *added = &addition->added.list.items[id];
        const struct entry *known = only_candidate(addition, added);
        function_id last_known = last_named(addition->known, added->name);
        if (known && known->file == added->file && known->module == added->module &&
            known->position == added->position) {
            pair(addition, last_known, id);
            add_landmark(addition, known, added);
        } else if (last_known || (drops_parts && !only_named(&addition->added, added->name))) {
            add_rival(addition, true, id);
            for (function_id other = added->previous_namesake ? NO_FUNCTION : last_known; other;
                 other = addition->known->list.items[other].previous_namesake)
                add_rival(addition, false, other);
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

static void sort_rivals(struct addition *addition)
{
    if (addition->rivals.count)
        qsort(addition->rivals.items, addition->rivals.count, sizeof(struct rival), compare_rivals);
}

static void join_indistinguishable(struct addition *addition)
{
    struct rival *rivals = addition->rivals.items;
    size_t kept = 0;
    for (size_t i = 0; i < addition->rivals.count; i++) {
        if (kept && rivals[kept - 1].is_added && !compare_groups(&rivals[kept - 1], &rivals[i]) &&
            rivals[kept - 1].position == rivals[i].position)
            addition->added.list.items[rivals[i].function].same_as = rivals[kept - 1].function;
        else
            rivals[kept++] = rivals[i];
    }
    addition->rivals.count = kept;
}

/* The rivals from `start` on that share a name and a place. Those before `split` are known. */
struct group {
    size_t start, split, end;
};

/* Moves on from a group, or from all zeros to the first. Returns false after the last. */
static bool next_group(const struct addition *addition, struct group *group)
{
    const struct rival *rivals = addition->rivals.items;
    group->start = group->split = group->end;
    for (; group->end < addition->rivals.count &&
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

static void sort_landmarks(struct addition *addition)
{
    if (addition->landmarks.count)
        qsort(addition->landmarks.items, addition->landmarks.count, sizeof(struct placed_landmark),
              compare_landmarks);
    addition->sorted_landmarks.count = 0;
    array_reserve(&addition->sorted_landmarks, addition->landmarks.count);
    for (size_t i = 0; i < addition->landmarks.count; i++)
        array_push(&addition->sorted_landmarks, addition->landmarks.items[i].landmark);
}

static size_t count_landmarks_before(const struct addition *addition, uint64_t place)
{
    const struct placed_landmark *list = addition->landmarks.items;
    return PARTITION_POINT(i, addition->sorted_landmarks.count,
                           key_of_pair(list[i].file, list[i].module) < place);
}

static void pair_group(struct addition *addition, struct group group)
{
    need_neighbours(addition);
    const struct rival *rivals = addition->rivals.items + group.start;
    size_t count = group.end - group.start, known_count = group.split - group.start;
    struct namesake *namesakes = xmalloc(count, sizeof *namesakes);
    for (size_t i = 0; i < count; i++) {
        const struct entries *side = rivals[i].is_added ? &addition->added : addition->known;
        namesakes[i] = (struct namesake){rivals[i].function, rivals[i].position,
                                         side->list.items[rivals[i].function].neighbours};
    }
    uint64_t place = key_of_pair(rivals->file, rivals->module);
    size_t first = count_landmarks_before(addition, place);
    namesakes_pair((struct namesakes){namesakes, known_count},
                   (struct namesakes){namesakes + known_count, count - known_count},
                   (struct landmarks){addition->sorted_landmarks.items + first,
                                      count_landmarks_before(addition, place + 1) - first});
    for (size_t i = 0; i < known_count; i++)
        if (namesakes[i].counterpart)
            pair(addition, namesakes[i].function, namesakes[i].counterpart);
    free(namesakes);
}

/* Functions that are alone in their file go first, since they show how far its lines have shifted.
 */
static void pair_by_place(struct addition *addition, bool those_alone)
{
    sort_landmarks(addition);
    for (struct group group = {0}; next_group(addition, &group);) {
        const struct rival *first = &addition->rivals.items[group.start];
        bool is_alone = group.end - group.start == 2 && !is_anonymous(addition, first->name);
        if (group.split == group.start || group.split == group.end || is_alone != those_alone)
            continue;
        pair_group(addition, group);
        const struct entry *known = &addition->known->list.items[first->function];
        if (is_alone && known->counterpart)
            add_landmark(addition, known, &addition->added.list.items[known->counterpart]);
    }
}

static bool may_be_same(string_id a, string_id b)
{
    return a == b || a == NO_STRING || b == NO_STRING;
}

static void pair_by_name(struct addition *addition)
{
    for (size_t i = 0; i < addition->rivals.count; i++) {
        const struct rival *rival = &addition->rivals.items[i];
        if (!rival->is_added)
            continue;
        const struct entry *added = &addition->added.list.items[rival->function];
        const struct entry *known = only_candidate(addition, added);
        if (!known || (known->file == added->file && known->module == added->module))
            continue;
        if ((may_be_same(known->file, added->file) && may_be_same(known->module, added->module)) ||
            has_moved(addition, known, added))
            pair(addition, last_named(addition->known, added->name), rival->function);
    }
}

static void add_rivals_with_ids(struct addition *addition, const struct entries *side,
                                bool is_added)
{
    for (size_t i = 0; i < side->with_ids.count; i++) {
        function_id id = side->with_ids.items[i];
        const struct entry *entry = &side->list.items[id];
        if (!entry->counterpart)
            array_push(&addition->rivals,
                       (struct rival){
                           .name = entry->name_without_id, entry->kind, is_added, .function = id});
    }
}

/* In the order in which each profile names them. What stands for two ids is named after neither. */
static void pair_across_runs(struct addition *addition)
{
    addition->rivals.count = 0;
    add_rivals_with_ids(addition, addition->known, false);
    add_rivals_with_ids(addition, &addition->added, true);
    sort_rivals(addition);
    for (struct group group = {0}; next_group(addition, &group);) {
        for (size_t i = 0; i < MIN(group.split - group.start, group.end - group.split); i++) {
            const struct rival *known = &addition->rivals.items[group.start + i];
            pair(addition, known->function, addition->rivals.items[group.split + i].function);
            struct function *function = &addition->symbols->functions.items[known->function];
            function->name = known->name;
            function->discriminator = known->function;
        }
    }
}

static void pair_functions(struct addition *addition)
{
    bool drops_parts =
        identity_parts(addition->recording->symbols) & ~addition->identities->rules.parts;
    resolve_paths(addition);
    pair_plain_cases(addition, drops_parts);
    sort_rivals(addition);
    if (drops_parts)
        join_indistinguishable(addition);
    if (addition->rivals.count) {
        pair_by_place(addition, true);
        pair_by_place(addition, false);
        pair_by_name(addition);
    }
    if (addition->added.with_ids.count)
        pair_across_runs(addition);
}

/* The first of the counterparts lends them its file and line. */
static frame_id settle_function(struct addition *addition, function_id id)
{
    struct entry *list = addition->added.list.items;
    struct entry *entry = &list[list[id].same_as ? list[id].same_as : id];
    struct function_spec spec = symbols_function_spec(addition->recording->symbols, id);
    if (!entry->counterpart) {
        enter(addition->known,
              (struct entry){entry->name, entry->file, entry->module, entry->name_without_id,
                             entry->kind, entry->position});
        entry->counterpart = (function_id)addition->symbols->functions.count;
        /* After a shift, it can be where the other profile has a namesake. */
        while (frame_function_id(addition->symbols,
                                 symbols_intern_function(addition->symbols, &spec)) !=
               entry->counterpart)
            spec.discriminator++;
    }
    addition->known->list.items[entry->counterpart].counterpart = NO_FUNCTION;
    struct function *function = &addition->symbols->functions.items[entry->counterpart];
    function->flags |= spec.flags;
    return function->frame;
}

static string_id site_file(const struct addition *addition, frame_id frame)
{
    const struct symbols *source = addition->recording->symbols;
    return symbols_intern_string(addition->symbols,
                                 symbols_string(source, source->sites.items[frame].file));
}

static frame_id settle_site(const struct addition *addition, frame_id frame, frame_id function)
{
    struct site_spec site = symbols_site_spec(addition->recording->symbols, frame);
    if (addition->identities->rules.keeps_sites)
        return symbols_intern_site(addition->symbols, function, &site);
    uint32_t from = frame_function(addition->recording->symbols, frame)->line,
             to = frame_function(addition->symbols, function)->line;
    bool moves = from && to && site.line >= from && !site.file.size;
    string_id file = path_table_resolve(&addition->identities->paths, site_file(addition, frame));
    return symbols_intern_site(addition->symbols, function,
                               &(struct site_spec){moves ? site.line - from + to : site.line,
                                                   .file = symbols_string(addition->symbols, file),
                                                   .is_inlined = site.is_inlined});
}

frame_id *identities_add(struct identities *identities, const struct recording *recording)
{
    const struct symbols *source = recording->symbols;
    struct addition addition = {identities, recording, &identities->known,
                                .symbols = builder_symbols(identities->builder)};
    array_reserve(&addition.added.list, source->functions.count);
    array_push(&addition.added.list, (struct entry){0});
    for (function_id id = 1; id < source->functions.count; id++)
        enter(&addition.added, describe(&addition, id));
    for (frame_id frame = 0; frame < symbols_frame_count(source); frame++)
        if (source->sites.items[frame].file && !identities->rules.keeps_sites)
            path_table_add(&identities->paths, site_file(&addition, frame));
    pair_functions(&addition);

    frame_id *frames = xcalloc(symbols_frame_count(source), sizeof *frames);
    for (frame_id frame = NO_FRAME + 1; frame < symbols_frame_count(source); frame++) {
        /* A function's own frame precedes those of its sites. */
        frame_id plain = frame_function(source, frame)->frame;
        frames[frame] = frame == plain
                            ? settle_function(&addition, frame_function_id(source, frame))
                            : settle_site(&addition, frame, frames[plain]);
    }
    path_table_settle(&identities->paths);
    entries_free(&addition.added);
    array_free(&addition.rivals);
    array_free(&addition.landmarks);
    array_free(&addition.sorted_landmarks);
    return frames;
}
