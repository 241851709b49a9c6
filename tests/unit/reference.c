#include "tests/unit/reference.h"

static void erase(struct plain_sample *sample)
{
    memset(sample->weights, 0, sizeof sample->weights);
}

void reference_range(struct plain_samples *stacks, int64_t from, int64_t to)
{
    for (struct plain_sample *sample = stacks->items; sample < stacks->items + stacks->count;
         sample++) {
        int64_t steps = MAX(sample->duration, 1), inside = 0;
        for (int64_t time = sample->time; time < sample->time + steps; time++)
            inside += time >= from && (time < to || to == RUN_LENGTH);
        for (enum side side = 0; side < SIDE_COUNT; side++)
            sample->weights[side] = sample->weights[side] / steps * inside;
    }
}

void reference_label(struct plain_samples *stacks, char tenant, bool drops)
{
    for (size_t i = 0; i < stacks->count; i++)
        if ((stacks->items[i].tenant == tenant) == drops)
            erase(&stacks->items[i]);
}

void reference_thread(struct plain_samples *stacks, char thread)
{
    for (size_t i = 0; i < stacks->count; i++)
        if (stacks->items[i].thread != thread)
            erase(&stacks->items[i]);
}

void reference_zoom(struct plain_samples *stacks, const char *path)
{
    size_t size = strlen(path);
    for (struct plain_sample *sample = stacks->items; sample < stacks->items + stacks->count;
         sample++) {
        if (strncmp(sample->frames, path, size) == 0)
            memmove(sample->frames, sample->frames + size - 1, strlen(sample->frames) - size + 2);
        else
            erase(sample);
    }
}

static void keep_frames(char *frames, const char *letters, bool matching)
{
    char *kept = frames;
    for (const char *frame = frames; *frame; frame++)
        if ((strchr(letters, *frame) != NULL) == matching)
            *kept++ = *frame;
    *kept = '\0';
}

/* Returns whether the stack is kept. */
static bool filter_stack(char *frames, enum filter_kind kind, const char *letters)
{
    char *outermost = strpbrk(frames, letters);
    if (kind == FILTER_HIDE || kind == FILTER_SHOW)
        keep_frames(frames, letters, kind == FILTER_SHOW);
    if (kind == FILTER_SHOW_FROM && outermost)
        memmove(frames, outermost, strlen(outermost) + 1);
    if (kind == FILTER_PRUNE_FROM && outermost)
        outermost[1] = '\0';
    if (kind == FILTER_FOCUS || kind == FILTER_SHOW_FROM)
        return outermost != NULL;
    return kind != FILTER_IGNORE || !outermost;
}

void reference_filter(struct plain_samples *stacks, enum filter_kind kind, const char *letters)
{
    size_t kept = 0;
    for (size_t i = 0; i < stacks->count; i++)
        if (filter_stack(stacks->items[i].frames, kind, letters))
            stacks->items[kept++] = stacks->items[i];
    stacks->count = kept;
}

void reference_fold(struct plain_samples *stacks, enum recursion recursion)
{
    for (size_t i = 0; i < stacks->count && recursion != RECURSION_KEEP; i++) {
        char folded[LONGEST_STACK + 1] = "";
        for (const char *frame = stacks->items[i].frames; *frame; frame++) {
            size_t size = strlen(folded);
            const char *first = strchr(folded, *frame);
            if (recursion == RECURSION_FULL && first)
                size = (size_t)(first - folded);
            else if (size && folded[size - 1] == *frame)
                size--;
            folded[size] = *frame;
            folded[size + 1] = '\0';
        }
        memcpy(stacks->items[i].frames, folded, sizeof folded);
    }
}

static bool ends_with(const char *frames, const char *chain)
{
    size_t size = strlen(frames), chain_size = strlen(chain);
    return size >= chain_size && strcmp(frames + size - chain_size, chain) == 0;
}

struct cost reference_row(const struct plain_samples *stacks, enum view_kind kind, const char *path,
                          enum side side)
{
    size_t size = strlen(path);
    char chain[LONGEST_STACK + 2] = "";
    for (size_t i = 0; i < size; i++)
        chain[i] = path[kind == VIEW_BOTTOM_UP || kind == VIEW_CALLERS ? size - 1 - i : i];

    struct cost cost = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const char *frames = stacks->items[i].frames;
        bool in_self = ends_with(frames, chain), in_total = strstr(frames, chain) != NULL;
        if (size == 0) {
            in_self = in_total = !frames[0];
        } else if (kind == VIEW_TOP_DOWN) {
            in_self = strcmp(frames, chain) == 0;
            in_total = strncmp(frames, chain, size) == 0;
        } else if (kind == VIEW_BOTTOM_UP) {
            in_total = in_self;
            in_self &= size == 1;
        }
        cost.self += in_self ? stacks->items[i].weights[side] : 0;
        cost.total += in_total ? stacks->items[i].weights[side] : 0;
    }
    return cost;
}
