/* Every selection, filter, zoom, view, threshold and diff against the naive reference, over random
 * stacks. */
#include "model/view/order.h"
#include "tests/unit/support.h"
#include "tests/unit/trial.h"

static bool is_expected(const struct trial *trial, const struct view *view, const char *path)
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        int64_t total = reference_row(&trial->stacks, view->options.kind, path, side).total;
        if (total && total >= view->options.thresholds.count)
            return true;
    }
    return false;
}

static uint32_t expected_children(const struct trial *trial, const struct view *view,
                                  const char *path)
{
    size_t size = strlen(path);
    if (size && view->options.kind == VIEW_FLAT)
        return 0;
    uint32_t count = !size && is_expected(trial, view, "");
    char longer[LONGEST_STACK + 2] = "";
    memcpy(longer, path, size + 1);
    for (int letter = 0; letter < FUNCTION_COUNT; letter++) {
        longer[size] = (char)('A' + letter);
        count += is_expected(trial, view, longer);
    }
    return count;
}

static int64_t sort_size(const struct view *view, const struct row *row)
{
    bool by_self = view->options.kind == VIEW_FLAT;
    int64_t delta = by_self ? row->cost[SIDE_NEW].self - row->cost[SIDE_OLD].self
                            : row->cost[SIDE_NEW].total - row->cost[SIDE_OLD].total;
    return delta < 0 ? -delta : delta;
}

static void check_children(const struct trial *trial, struct view *view, struct row *row,
                           const char *path)
{
    uint32_t shown = view_expand(view, row);
    shown -= shown && row->children[shown - 1].kind == ROW_HIDDEN;
    uint32_t with_cost = 0;
    for (uint32_t i = 0; i < shown; i++)
        with_cost += row->children[i].cost[SIDE_NEW].total || row->children[i].cost[SIDE_OLD].total;
    if (with_cost != expected_children(trial, view, path))
        ck_abort_msg("round %d: '%s' has %u children", (int)trial->round, path, shown);
    for (uint32_t i = 1; i < shown; i++) {
        const struct row *a = &row->children[i - 1], *b = &row->children[i];
        int by_name = span_compare(frame_name(view->profile->symbols, a->source.frame),
                                   frame_name(view->profile->symbols, b->source.frame));
        if (sort_size(view, a) < sort_size(view, b) ||
            (sort_size(view, a) == sort_size(view, b) && by_name > 0))
            ck_abort_msg("round %d: the children of '%s' are out of order", (int)trial->round,
                         path);
    }
}

static void check_view(const struct trial *trial, const struct view_options *options)
{
    struct view *view = view_new(trial->profile, options, &(struct error){0});
    char path[LONGEST_STACK + 1] = "";
    if (view->options.kind != VIEW_CALLERS && view->options.kind != VIEW_CALLEES)
        check_children(trial, view, &view->root, "");
    for (struct row *row = view_walk(view, &view->root); row; row = view_walk(view, row)) {
        if (row->kind == ROW_HIDDEN)
            continue;
        memset(path + row->depth, 0, sizeof path - row->depth);
        if (row->kind == ROW_FUNCTION)
            path[row->depth] = trial_letter(trial, row->source.frame);
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            struct cost expected = reference_row(&trial->stacks, view->options.kind, path, side);
            if (row->cost[side].self != expected.self || row->cost[side].total != expected.total)
                ck_abort_msg("round %d: '%s' has %d and %d, expected %d and %d", (int)trial->round,
                             path, (int)row->cost[side].self, (int)row->cost[side].total,
                             (int)expected.self, (int)expected.total);
        }
        if (row->kind == ROW_FUNCTION)
            check_children(trial, view, row, path);
    }
    view_free(view);
}

static function_id function_of_letter(const struct trial *trial, char letter)
{
    const struct symbols *symbols = trial->profile->symbols;
    function_id id = 1;
    while (trial_letter(trial, symbols->functions.items[id].frame) != letter)
        id++;
    return id;
}

static void check_rounds(enum view_kind kind, bool dedup)
{
    for (uint64_t round = 0; round < TRIAL_ROUNDS; round++) {
        struct trial trial = trial_new(round);
        bool zooms = dedup && round % 5 == 0;
        trial_select(&trial, kind == VIEW_TOP_DOWN || zooms ? GROUP_BY_NOTHING
                             : round % 4 < 2                ? GROUP_BY_THREADS
                                                            : GROUP_BY_KEYS);
        trial_filter(&trial, dedup);
        if (zooms)
            trial_zoom(&trial);
        struct view_options options = {kind, TRIAL_WEIGHT,
                                       .subject = function_of_letter(&trial, 'D')};
        options.thresholds.count = round % 3 ? 0 : random_below(&trial.seed, 400);
        check_view(&trial, &options);
        profile_release(trial.profile);
    }
}

TEST(top_down_agrees_with_the_reference)
{
    check_rounds(VIEW_TOP_DOWN, true);
}

TEST(bottom_up_agrees_with_the_reference)
{
    check_rounds(VIEW_BOTTOM_UP, true);
}

TEST(flat_agrees_with_the_reference_whatever_dedup_says)
{
    check_rounds(VIEW_FLAT, true);
    check_rounds(VIEW_FLAT, false);
}

TEST(callers_agree_with_the_reference)
{
    check_rounds(VIEW_CALLERS, true);
}

TEST(callees_agree_with_the_reference)
{
    check_rounds(VIEW_CALLEES, true);
}

TEST(more_filters_than_fit_one_pass_all_apply)
{
    struct profile *loaded = load_text("a;b;c;d 1\nb;e 2\n");
    struct filter filters[130];
    for (size_t i = 0; i < ARRAY_LEN(filters); i++)
        filters[i] = (struct filter){FILTER_HIDE, i == 0     ? "a"
                                                  : i == 64  ? "c"
                                                  : i == 129 ? "e"
                                                             : "z"};
    struct profile *filtered = profile_project(
        loaded, &(struct projection){filters, ARRAY_LEN(filters)}, NULL, NULL, &(struct error){0});
    assert_tree(filtered, "samples", "b=2(d=1)");
    profile_release(filtered);
    profile_release(loaded);
}

TEST(many_rows_sort_by_key_and_then_by_name)
{
    enum { COUNT = 5000 };
    static struct ranked items[COUNT];
    static uint64_t keys[COUNT];
    struct symbols *symbols = symbols_new();
    uint64_t seed = 7;
    for (uint32_t i = 0; i < COUNT; i++) {
        struct buffer name = {0};
        buffer_repeat(&name, 'x', (size_t)random_below(&seed, 3) * 11);
        buffer_printf(&name, "%u", random_below(&seed, 300));
        keys[i] = (uint64_t)random_below(&seed, 3) << (20 * random_below(&seed, 3));
        items[i] = (struct ranked){
            keys[i], symbols_intern_function(symbols, &(struct function_spec){buffer_span(&name)}),
            i};
        buffer_free(&name);
    }
    order_ranked(items, COUNT, COUNT, symbols, false);
    for (size_t i = 1; i < COUNT; i++) {
        const struct ranked *a = &items[i - 1], *b = &items[i];
        int order = COMPARE(keys[a->index], keys[b->index]);
        order =
            order ? order
                  : strcmp(frame_name(symbols, a->frame).data, frame_name(symbols, b->frame).data);
        if (order ? order > 0 : a->index >= b->index)
            ck_abort_msg("out of order at %zu", i);
    }
    symbols_free(symbols);
}

TEST(a_filter_merges_the_children_of_a_wide_node)
{
    struct buffer text = {0};
    for (int i = 0; i < 20; i++)
        buffer_printf(&text, "main;f%d 1\nmain;wrapper;f%d 2\n", i, i);
    struct profile *whole = load_text(buffer_text(&text));
    struct projection projection = {.filters = &(struct filter){FILTER_HIDE, "wrapper"},
                                    .filter_count = 1};
    struct profile *filtered = profile_project(whole, &projection, NULL, NULL, &(struct error){0});
    ck_assert_uint_eq(filtered->stacks.count, 2 + 20);
    for (node_id node = 2; node < filtered->stacks.count; node++)
        ck_assert_int_eq(profile_self(filtered, 0, SIDE_NEW)[node], 3);
    profile_release(filtered);
    profile_release(whole);
    buffer_free(&text);
}
