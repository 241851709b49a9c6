#include "tests/unit/trial.h"

#include "model/builder/builder.h"
#include "model/compare/diff.h"
#include "model/filter/zoom.h"

enum { MOST_FILTERS = 3 };

static char random_letter(struct trial *trial, char first, uint32_t count)
{
    return (char)(first + (char)random_below(&trial->seed, count));
}

static void make_samples(struct trial *trial, unsigned side_count)
{
    trial->stacks.count = 2 + random_below(&trial->seed, MOST_STACKS - 2);
    for (size_t i = 0; i < trial->stacks.count; i++) {
        struct plain_sample *sample = &trial->stacks.items[i];
        *sample = (struct plain_sample){.thread = random_letter(trial, 'p', 3)};
        if (i < 2 || random_below(&trial->seed, 3))
            sample->tenant = random_letter(trial, 'x', 2);
        for (uint32_t depth = i < 2 ? 2 : random_below(&trial->seed, LONGEST_STACK + 1); depth--;)
            sample->frames[depth] = random_letter(trial, 'A', FUNCTION_COUNT);
        sample->time = random_below(&trial->seed, RUN_LENGTH + 1);
        sample->duration =
            random_below(&trial->seed, 2)
                ? 0
                : random_below(&trial->seed, (uint32_t)(RUN_LENGTH - sample->time + 1));
        sample->weights[i % side_count] =
            (1 + random_below(&trial->seed, 20)) * MAX(sample->duration, 1);
    }
}

/* A function's letter is its file. */
static node_id add_stack(struct trial *trial, struct builder *builder, const char *frames)
{
    node_id node = ROOT_NODE;
    for (; *frames; frames++) {
        char name = (char)('a' + MIN(*frames - 'A', FUNCTION_COUNT - 2));
        frame_id function =
            builder_function(builder, &(struct function_spec){{&name, 1}, {frames, 1}});
        node = builder_child(
            builder, node,
            builder_site(builder, function, &(struct site_spec){random_below(&trial->seed, 2)}));
    }
    return node;
}

static struct recording *record_side(struct trial *trial, enum side side)
{
    int64_t origin = 1000 + random_below(&trial->seed, 1000);
    struct builder *builder = builder_new(side == SIDE_OLD ? "old" : "new", NULL);
    builder_metric(builder, &(struct metric_spec){SPAN("other")});
    builder_metric(builder, &(struct metric_spec){SPAN("weight"), .is_count = true});
    builder_note_time(builder, origin);
    builder_note_time(builder, origin + RUN_LENGTH);
    /* So that each side knows both namesakes, whichever its samples have. */
    add_stack(trial, builder, "DE");
    for (const struct plain_sample *plain = trial->stacks.items;
         plain < trial->stacks.items + trial->stacks.count; plain++) {
        if (!plain->weights[side])
            continue;
        label_set labels = builder_thread(
            builder, &(struct thread_spec){{&plain->thread, 1}},
            &(struct label_spec){SPAN("tenant"), {&plain->tenant, plain->tenant != '\0'}}, 1);
        sample_id sample = builder_timed_sample(builder, add_stack(trial, builder, plain->frames),
                                                labels, origin + plain->time);
        builder_end_sample(builder, sample, origin + plain->time + plain->duration);
        builder_add_value(builder, sample, TRIAL_WEIGHT, plain->weights[side]);
        builder_add_value(builder, sample, TRIAL_OTHER, random_below(&trial->seed, 9));
    }
    return builder_finish(builder, &(struct error){0});
}

struct trial trial_new(uint64_t round)
{
    struct trial trial = {round, round << 32};
    make_samples(&trial, round % 2 ? SIDE_COUNT : 1);
    struct recording *recording = record_side(&trial, SIDE_NEW);
    if (round % 2) {
        struct recording *new = recording, *old = record_side(&trial, SIDE_OLD);
        recording = diff_recordings(old, new, NULL, &(struct error){0});
        recording_release(old);
        recording_release(new);
    }
    trial.profile = whole_profile(recording);
    return trial;
}

static void replace_profile(struct trial *trial, struct profile *profile)
{
    ck_assert_ptr_nonnull(profile);
    profile_release(trial->profile);
    trial->profile = profile;
}

void trial_select(struct trial *trial, enum grouping grouping)
{
    static const char *const keys[] = {"tenant", "thread"};
    struct sample_filter filter = {0};
    char tenant[] = {random_below(&trial->seed, 3) ? 'x' : '\0', '\0'}, thread[] = "p";
    struct label_filter label = {"tenant", tenant, random_below(&trial->seed, 2)};
    if (random_below(&trial->seed, 2)) {
        int64_t from = random_below(&trial->seed, RUN_LENGTH),
                to = from + 1 + random_below(&trial->seed, RUN_LENGTH);
        filter.time = (struct time_range){true, {from, UNIT_PERCENT}, {to, UNIT_NANOSECONDS}, true};
        reference_range(&trial->stacks, from, MIN(to, RUN_LENGTH));
    }
    if (!random_below(&trial->seed, 3)) {
        filter = (struct sample_filter){filter.time, &label, 1};
        reference_label(&trial->stacks, tenant[0], label.drops);
    }
    struct selection selection = {
        {filter, filter}, .grouping = grouping, .keys = keys, .key_count = ARRAY_LEN(keys)};
    if (!random_below(&trial->seed, 4)) {
        selection.thread = thread;
        reference_thread(&trial->stacks, thread[0]);
    }
    replace_profile(
        trial, profile_select(trial->profile->recording, &selection, NULL, &(struct error){0}));
}

void trial_filter(struct trial *trial, bool dedup)
{
    char patterns[MOST_FILTERS][5];
    struct filter filters[MOST_FILTERS];
    struct projection projection = {filters, random_below(&trial->seed, MOST_FILTERS + 1),
                                    .dedup = dedup};
    projection.recursion = random_below(&trial->seed, 3);
    for (size_t i = 0; i < projection.filter_count; i++) {
        memcpy(patterns[i], "[..]", sizeof patterns[i]);
        for (size_t letter = 1; letter <= 2; letter++)
            patterns[i][letter] = random_letter(trial, 'A', FUNCTION_COUNT);
        filters[i] = (struct filter){random_below(&trial->seed, FILTER_KIND_COUNT), patterns[i]};
        reference_filter(&trial->stacks, filters[i].kind, patterns[i]);
    }
    reference_fold(&trial->stacks, projection.recursion);
    replace_profile(trial,
                    profile_project(trial->profile, &projection, NULL, NULL, &(struct error){0}));
}

void trial_zoom(struct trial *trial)
{
    const struct stacks *stacks = &trial->profile->stacks;
    node_id top = random_below(&trial->seed, stacks->count);
    if (top == ROOT_NODE)
        return;
    char path[LONGEST_STACK + 1] = "", *start = path + LONGEST_STACK;
    for (node_id node = top; node != ROOT_NODE; node = stacks->nodes[node].parent)
        *--start = trial_letter(trial, stacks->nodes[node].frame);
    reference_zoom(&trial->stacks, start);
    replace_profile(trial, zoom_into(trial->profile, top));
}

char trial_letter(const struct trial *trial, frame_id frame)
{
    return symbols_string(trial->profile->symbols,
                          frame_function(trial->profile->symbols, frame)->file)
        .data[0];
}
