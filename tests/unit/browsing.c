/* What the screen asks of the model. */
#include "model/filter/pattern.h"
#include "model/filter/zoom.h"
#include "model/view/flame.h"
#include "model/view/hot_path.h"
#include "model/view/outline.h"
#include "tests/unit/support.h"

static struct view *view_of(struct buffer *stacks, enum view_kind kind)
{
    struct profile *profile = load_text(buffer_text(stacks));
    struct view *view = view_new(profile, &(struct view_options){.kind = kind}, &(struct error){0});
    profile_release(profile);
    buffer_free(stacks);
    return view;
}

static struct view *random_view(uint64_t *seed, enum view_kind kind)
{
    struct buffer stacks = {0};
    for (uint32_t lines = 1 + random_below(seed, 30); lines--;) {
        for (uint32_t depth = random_below(seed, 6); depth--;)
            buffer_printf(&stacks, "%c;", 'a' + (int)random_below(seed, 4));
        buffer_printf(&stacks, "%c %u\n", 'a' + (int)random_below(seed, 4),
                      1 + random_below(seed, 50));
    }
    return view_of(&stacks, kind);
}

TEST(opening_everything_makes_no_rows_and_then_gives_those_that_are_printed)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round, same_seed = round;
        enum view_kind kind = round % 2 ? VIEW_TOP_DOWN : VIEW_BOTTOM_UP;
        struct view *view = random_view(&seed, kind), *printed = random_view(&same_seed, kind);
        outline_set_all(&view->root, true);
        ck_assert_ptr_null(view->root.children);
        struct row *row = outline_first(view), *before = NULL;
        for (struct row *expected = &printed->root; (expected = view_walk(printed, expected));) {
            if (!row || row->depth != expected->depth ||
                row->source.frame != expected->source.frame ||
                outline_previous(view, row) != before)
                ck_abort_msg("the rows differ in round %d", (int)round);
            before = row;
            row = outline_next(view, row);
        }
        ck_assert(!row && before == outline_last(view));
        view_free(view);
        view_free(printed);
    }
}

TEST(matches_are_met_in_display_order_both_ways_round)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        struct view *view = random_view(&seed, round % 2 ? VIEW_TOP_DOWN : VIEW_BOTTOM_UP);
        struct search *search =
            search_new(view->profile, pattern_match("c", view->profile->symbols, MATCH_FUNCTIONS,
                                                    NULL, &(struct error){0}));
        struct row *first = outline_find_match(view, &view->root, search, true, NULL);
        struct row *before = outline_find_match(view, &view->root, search, false, NULL);
        ck_assert(!first == !search->matching_nodes);
        outline_set_all(&view->root, true);
        for (struct row *row = outline_first(view); row; row = outline_next(view, row)) {
            if (!search->functions[row_function(view, row)])
                continue;
            if (outline_find_match(view, before, search, true, NULL) != row ||
                outline_find_match(view, row, search, false, NULL) != before)
                ck_abort_msg("a match was passed over in round %d", (int)round);
            before = row;
        }
        search_free(search);
        view_free(view);
    }
}

TEST(flame_boxes_lie_within_their_parents_and_are_true_to_a_cell)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        struct view *view = random_view(&seed, VIEW_FLAME);
        struct flame flame = flame_new(view, 40 + random_below(&seed, 160));
        int64_t whole = view->root.cost[SIDE_NEW].total;
        ck_assert_uint_gt(flame.boxes.count, 0);
        for (const struct flame_box *box = flame.boxes.items; box != flame_end(&flame); box++) {
            const struct row *row = box->row;
            bool is_right =
                llabs(box->width * whole - row->cost[SIDE_NEW].total * flame.width) <= whole;
            for (uint32_t cell = box->start; cell < box->start + box->width; cell++)
                is_right &= flame_box_at(&flame, row->depth, cell) == box &&
                            (!row->depth || flame_box_at(&flame, row->depth - 1, cell) ==
                                                flame_box_of(&flame, row->parent));
            if (!is_right)
                ck_abort_msg("a box is misplaced in round %d", (int)round);
        }
        flame_free(&flame);
        view_free(view);
    }
}

TEST(the_hot_path_of_a_deep_recursion_stops_before_memory_does)
{
    struct buffer stacks = {0};
    for (int depth = 0; depth < 100000; depth++)
        buffer_add_text(&stacks, "f;");
    buffer_add_text(&stacks, "leaf 1\n");
    struct view *view = view_of(&stacks, VIEW_CALLERS);
    view_set_subject(view, node_function(view->profile, 1));
    uint32_t depth = hot_path_end(view, &view->root)->depth;
    ck_assert(depth > 10 && depth < 1000);
    view_free(view);
}

TEST(every_node_has_a_zoom_that_finds_it_again)
{
    struct profile *profile = load_text("a;f;g 1\na;f#2;f 2\nf;f;f# 4\nf;f#1 8\n");
    struct buffer name = {0};
    for (node_id node = 1; node < profile->stacks.count; node++) {
        name.size = 0;
        zoom_describe(&name, profile, node);
        ck_assert_uint_eq(zoom_find(profile, buffer_text(&name), &(struct error){0}), node);
    }
    struct profile *zoomed = zoom_into(profile, zoom_find(profile, "f#3", &(struct error){0}));
    assert_tree(zoomed, "samples", "f=0(f=0(f#=4) f#1=8)");
    ck_assert_int_eq(grand_total(zoomed, "samples"), 15);
    buffer_free(&name);
    profile_release(zoomed);
    profile_release(profile);
}
