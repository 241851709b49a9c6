#!/usr/bin/env bash
# What stays exact in a call graph, and what is an estimate.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# graph A B: main calls a and b, which spend A and B in f; f spends a quarter of that in g.
graph() {
    printf '%s\n' 'events: Ir' 'fn=main' '1 1' 'cfn=a' 'calls=1 1' "1 $1" 'cfn=b' 'calls=1 1' "1 $2" \
        'fn=a' 'cfn=f' 'calls=3 1' "1 $1" 'fn=b' 'cfn=f' 'calls=5 1' "1 $2" \
        'fn=f' "1 $((($1 + $2) * 3 / 4))" 'cfn=g' 'calls=8 1' "1 $((($1 + $2) / 4))" \
        'fn=g' "1 $((($1 + $2) / 4))"
}

test_flat_and_callers_are_exact() {
    graph 60 20 >run
    ok --format json --view flat run
    expect_rows 'f 60 80|g 20 20|main 1 81|a 0 60|b 0 20'
    expect_json .estimate false
    ok --format json --peek '^f$' run
    expect_rows 'f 60 80|.a 0 60|.b 0 20|.g 0 20'
    expect_json .estimate false
}

test_the_tree_and_what_is_filtered_are_estimates() {
    graph 60 20 >run
    ok --format json run
    expect_rows 'main 1 81|.a 0 60|..f 45 60|...g 15 15|.b 0 20|..f 15 20|...g 5 5'
    expect_json .estimate true
    ok --format json --view flat --focus '^b$' --top 1 run
    expect_rows 'f 15 20'
    expect_json .estimate true
    refuses 'no stacks' --format folded run
}

test_merged_graphs_stay_exact() {
    graph 60 20 >first
    graph 4 36 >second
    ok --format json --peek '^f$' first second
    expect_rows 'f 90 120|.a 0 64|.b 0 56|.g 0 30'
    expect_json .estimate false
}

test_a_diff_of_graphs_stays_exact() {
    graph 60 20 >old
    graph 60 60 >new
    ok --format json --peek '^f$' --diff old new
    expect_json '[.rows[] | "\(.function) \(.old_total) \(.total)"] | join("|")' \
        'f 80 120|b 20 60|a 60 60|g 20 30'
    expect_json .estimate false
    run --max-increase 10% --diff old new
    expect_status 1
}

run_tests
