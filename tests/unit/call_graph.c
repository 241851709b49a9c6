/* The step from a call graph to the table and the tree, driven through callgrind text. */
#include <inttypes.h>

#include "model/call_graph/estimate.h"
#include "model/call_graph/paths.h"
#include "model/totals.h"
#include "tests/unit/support.h"

/* Reads "main=1 main>f=9 f=9": self costs and inclusive costs of calls. */
static struct profile *load_graph(const char *graph)
{
    struct buffer text = {0};
    buffer_add_text(&text, "events: A\n");
    for (struct span rest = span_trim(span_of(graph)); rest.size;) {
        struct span cost = span_take_word(&rest), callee = span_take_until(&cost, '=');
        struct span caller = span_take_until(&callee, '>');
        buffer_printf(&text, "fn=%.*s\n", SPAN_ARG(caller));
        if (callee.size)
            buffer_printf(&text, "cfn=%.*s\ncalls=1 1\n", SPAN_ARG(callee));
        buffer_printf(&text, "1 %.*s\n", SPAN_ARG(cost));
    }
    struct profile *profile = load_text(buffer_text(&text));
    buffer_free(&text);
    return profile;
}

static void assert_estimate(const char *graph, const char *tree)
{
    struct profile *profile = load_graph(graph);
    assert_tree(profile, "A", tree);
    profile_release(profile);
}

static void assert_total(const char *graph, const char *function, int64_t total)
{
    struct profile *profile = load_graph(graph);
    ck_assert_int_eq(function_cost(profile, "A", function).total, total);
    profile_release(profile);
}

static int64_t self_in_tree(const struct profile *profile, const char *function)
{
    int64_t sum = 0;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        int64_t self = profile_self(profile, 0, SIDE_NEW)[node];
        ck_assert(self >= 0);
        if (span_equal(frame_name(profile->symbols, profile->stacks.nodes[node].frame),
                       span_of(function)))
            sum += self;
    }
    return sum;
}

TEST(a_function_is_shared_among_its_callers_in_proportion)
{
    assert_estimate("a>f=30 b>f=10 f=8 f>g=32 g=32", "a=0(f=6(g=24)) b=0(f=2(g=8))");
}

TEST(cost_that_no_caller_accounts_for_is_a_root)
{
    assert_estimate("a>f=30 f=40", "a=0(f=30) f=10");
}

TEST(a_cycle_is_followed_until_it_repeats)
{
    /* The stacks m;a, m;a;b, m;a;b;a and m;a;b;a;b;x, of 10 each. */
    const char *graph = "m>a=40 a=20 a>b=40 b=10 b>a=20 b>x=10 x=10";
    assert_estimate(graph, "m=0(a=20(b=10(x=10)))");
    assert_total(graph, "a", 40);
    assert_estimate("a=5 a>b=90 b=5 b>a=85", "a=5(b=5)");
}

TEST(levels_of_recursion_are_one_function)
{
    const char *graph = "m=50 m>f=30 f=10 f>f'2=20 f'2=20 f'2>f'2=900";
    assert_estimate(graph, "m=50(f=10(f=20))");
    assert_total(graph, "f", 30);
}

TEST(calls_that_cancel_keep_their_own_costs)
{
    assert_estimate("a>f=1000 b>f=-999 f=1", "a=0(f=1000) b=0(f=-999)");
    assert_total("a=-50 a>f=100 f=100", "f", 100);
}

TEST(the_budget_goes_to_the_heaviest_of_many_paths)
{
    enum { LAYERS = 40 };
    struct buffer graph = {0};
    buffer_add_text(&graph, "m>heavy=7000000000 heavy=7000000000 m>a0=500000000 m>b0=500000000");
    for (int layer = 0; layer < LAYERS; layer++)
        for (int from = 0; from < 2; from++)
            for (int to = 0; to < 2; to++)
                buffer_printf(&graph, " %c%d>%c%d=250000000", 'a' + from, layer, 'a' + to,
                              layer + 1);
    buffer_printf(&graph, " a%d=500000000 b%d=500000000", LAYERS, LAYERS);
    struct profile *profile = load_graph(buffer_text(&graph));
    ck_assert(profile->stacks.count < 4 * (PATHS_LEAST_STEPS + 5 * LAYERS));
    ck_assert_int_eq(grand_total(profile, "A"), 8000000000);
    ck_assert_int_eq(grand_total(profile, "calls"), 3 + 4 * LAYERS);
    ck_assert_int_eq(self_in_tree(profile, "heavy"), 7000000000);
    ck_assert_int_eq(self_in_tree(profile, "a40") + self_in_tree(profile, "b40") +
                         self_in_tree(profile, FOLDED_CALLS_NAME),
                     1000000000);
    ck_assert_int_gt(self_in_tree(profile, "a40"), 490000000);
    ck_assert_int_eq(function_cost(profile, "A", "a40").self, 500000000);
    profile_release(profile);
    buffer_free(&graph);
}

enum { FUNCTIONS = 6 };

struct truth {
    struct buffer graph;
    int64_t self[FUNCTIONS], total[FUNCTIONS], sum;
};

static void add_random_stack(struct truth *truth, uint64_t *seed)
{
    int64_t cost = 1 + random_below(seed, 1000);
    bool is_on_stack[FUNCTIONS] = {false};
    uint32_t function = random_below(seed, 2);
    for (;;) {
        truth->total[function] += is_on_stack[function] ? 0 : cost;
        is_on_stack[function] = true;
        if (!random_below(seed, 5))
            break;
        uint32_t callee = random_below(seed, FUNCTIONS);
        buffer_printf(&truth->graph, " %u>%u=%" PRId64, function, callee, cost);
        function = callee;
    }
    buffer_printf(&truth->graph, " %u=%" PRId64, function, cost);
    truth->self[function] += cost;
    truth->sum += cost;
}

TEST(graphs_of_random_stacks_keep_every_self_cost)
{
    for (uint64_t round = 0; round < 300; round++) {
        struct truth truth = {0};
        uint64_t seed = round;
        for (uint64_t stack = 0; stack <= round % 12; stack++)
            add_random_stack(&truth, &seed);
        struct profile *profile = load_graph(buffer_text(&truth.graph));
        ck_assert_int_eq(grand_total(profile, "A"), truth.sum);
        for (int function = 0; function < FUNCTIONS; function++) {
            char name[] = {(char)('0' + function), '\0'};
            struct cost cost = function_cost(profile, "A", name);
            ck_assert_int_eq(self_in_tree(profile, name), truth.self[function]);
            ck_assert_int_eq(cost.self, truth.self[function]);
            ck_assert(cost.total >= truth.total[function] && cost.total <= truth.sum);
        }
        profile_release(profile);
        buffer_free(&truth.graph);
    }
}
