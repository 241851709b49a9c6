#!/usr/bin/env bash
# Views, filters and thresholds, as --print shows them.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

sample() { printf 'main;parse;malloc 30\nmain;draw;malloc 10\nmain;draw 15\nmain 5\n 40\n' >a; }

test_each_filter_follows_its_rule() {
    echo 'a;b;c;b;d 1' >a
    local rule
    for rule in 'focus b=a;b;c;b;d 1' 'ignore b=' 'hide b=a;c;d 1' 'show b=b;b 1' 'show-from b=b;c;b;d 1' \
        'prune-from b=a;b 1' 'recursion direct=a;b;c;b;d 1' 'recursion full=a;b;d 1'; do
        # shellcheck disable=SC2086  # an option and its value
        ok --format folded --${rule%=*} a
        expect_equal "$(cat out)" "${rule#*=}"
    done
}

test_flags_apply_in_the_tables_order_and_filter_in_the_given_one() {
    printf 'a;b;c 1\na;d 2\n' >a
    ok --format folded --hide b --focus b a
    expect_out <<<'a;c 1'
    ok --format folded --filter hide:b --filter focus:b a
    expect_out </dev/null
}

test_a_pattern_matches_the_file_too_and_warns_if_it_matches_nothing() {
    printf 'main (app.py:1);loads (json/decoder.py:7) 3\n' >a
    ok --format folded --hide '^json/' --ignore nothing a
    expect_out <<<'main 3'
    expect_in err "ignore 'nothing' matches nothing"
}

test_the_three_views() {
    sample
    ok --format json a
    expect_rows 'main 5 60|.parse 0 30|..malloc 30 30|.draw 15 25|..malloc 10 10|[no frame] 40 40'
    ok --format json --view flat a
    expect_rows '[no frame] 40 40|malloc 40 40|draw 15 25|main 5 60|parse 0 30'
    ok --format json --view bottom-up a
    expect_rows '[no frame] 40 40|malloc 40 40|.parse 0 30|..main 0 30|.draw 0 10|..main 0 10|draw 15 15|.main 0 15|main 5 5'
}

test_peek_counts_a_recursive_stack_once() {
    printf 'a;b;c;b;d 1\na;b;c;b;c;b 2\n' >a
    ok --format json --peek '^b$' a
    expect_json '[.rows[] | "\(.relation) \(.function) \(.total)"] | join("|")' \
        'function b 3|caller a 3|caller c 3|callee c 3|callee d 1'
}

test_dedup_merges_and_splits_sites() {
    printf 'main (a.py:1);f (a.py:7) 1\nmain (a.py:2);f (a.py:7) 2\n' >a
    ok --format json a
    expect_rows 'main 0 3|.f 3 3'
    ok --format json --no-dedup a
    expect_json '[.rows[] | [.line, .total]]' '[[2,2],[7,2],[1,1],[7,1]]'
    ok --format folded --no-dedup a
    expect_out <a
}

test_thresholds_hide_rows_and_change_no_number() {
    sample
    local flags
    for flags in '--count-threshold 30' '--percent-threshold 30' '--period 2ms --time-threshold 60ms --metric samples'; do
        # shellcheck disable=SC2086  # options and their values
        ok --format json $flags a
        expect_rows 'main 5 60|.parse 0 30|..malloc 30 30|[no frame] 40 40'
        expect_json '[.total, .hidden.rows, .hidden.total]' '[100,1,25]'
    done
}

test_a_threshold_without_its_metric_is_an_error_as_a_flag_only() {
    sample
    refuses '--time-threshold needs a metric that is a time' --time-threshold 2ms a
    echo 'thresholds: {time: 2ms}' >.ncprof.yaml
    ok a
    expect_in out 'time>=2ms (inactive: no time; see --period)'
}

test_depth_top_and_sort() {
    sample
    ok --format json --depth 2 --top 1 a
    expect_rows 'main 5 60|.parse 0 30'
    expect_json .hidden.total 65
    ok --format json --view flat --sort name --reverse a
    expect_json '[.rows[].function]' '["parse","malloc","main","draw","[no frame]"]'
    ok --format json --sort self --depth 2 a
    expect_rows '[no frame] 40 40|main 5 60|.draw 15 25|.parse 0 30'
    refuses 'needs a diff' --sort delta a
    refuses "no metric 'cycles'; this profile has: samples" --metric cycles a
}

test_text_is_aligned_and_says_what_is_in_force() {
    printf 'main;parse 3000\nmain;draw 990\nmain;tiny 10\nother 1000\n' >a
    ok --period 1ms --ignore other a
    expect_out <<'END'
a  time 4.00 s of 5.00 s (% of all)  dedup  ignore other  share>=0.5%

    Total     %    Self  Function
   4.00 s  80.0       0  main
*  3.00 s  60.0  3.00 s    parse
*  990 ms  19.8  990 ms    draw
  10.0 ms   0.2            1 row below the thresholds
END
}

test_a_stack_100000_deep_prints_in_every_view() {
    awk 'BEGIN { for (i = 1; i < 100000; i++) printf "f%d;", i % 7; print "leaf 2" }' >deep
    for view in top-down bottom-up; do
        ok --view "$view" deep
        expect_in out '[99999] '
    done
    ok --format json --view flat --recursion full deep
    expect_json '[.rows[] | select(.function == "f1" or .function == "leaf") | .total]' '[2,2]'
}

test_calls_are_not_printed_twice() {
    printf '%s\n' 'events: Ir' fn=f '1 2' cfn=g 'calls=7 1' '1 900' fn=g '1 900' >graph
    ok --view flat graph
    grep -qE ' 7  g$' out
    ok --view flat --repeat-threshold 2 graph
    expect_in out 'g (7 times)'
}

run_tests
