#!/usr/bin/env bash
# Several runs a side, cost that only moved, and Markdown.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# runs PREFIX 'A B'...: a file for each pair of self costs of a and b.
runs() {
    local number=0 pair
    for pair in "${@:2}"; do
        number=$((number + 1))
        printf 'main;a %s\nmain;b %s\n' "${pair% *}" "${pair#* }" >"$1$number"
    done
}

test_values_are_means_and_a_missing_function_costs_nothing() {
    runs old '1000 300' '1200 300' '1400 0'
    runs new '2000 100' '3000 101'
    sed -i '/;b /d' old3
    ok --format json --view flat --diff old? --vs new?
    expect_json '[.old_runs, .runs, .old_total, .total]' '[3,2,1400,2600.5]'
    expect_json '[.rows[] | [.function, .old_self, .self]]' '[["a",1200,2500],["b",200,100.5],["main",0,0]]'
    ok --format folded --diff old? --vs new?
    expect_out <<<$'main;a 1200 2500\nmain;b 200 100.5'
    ok -o both.pb.gz --diff old? --vs new?
    ok --format json both.pb.gz
    expect_json '[.old_total, .total]' '[1400,2600.5]'
}

# The variances are 40,000 and 3 runs give 4 degrees of freedom: 2.776 * sqrt(80,000 / 3) = 453.4.
test_every_view_has_the_interval_of_the_change() {
    runs old '1000 5' '1200 5' '1400 5'
    runs new '2000 5' '2200 5' '2400 5'
    for view in --view={top-down,bottom-up,flat} --peek=^a; do
        ok --format json "$view" --diff old? --vs new?
        expect_json '[.rows[] | select(.function == "a") | .delta_self_low, .delta_total_high | round]' '[547,1453]'
    done
    ok --view flat --diff old? --vs new?
    expect_in out '+46%..+121%'
}

test_the_sides_must_both_have_files() {
    runs old '1 1' '1 1'
    refuses '--vs needs files on both sides' --diff old? --vs
    refuses '--vs needs files on both sides' --diff --vs old?
    refuses 'for several runs, write' --diff old? old1
}

test_a_total_or_an_anchor_scales_each_run() {
    runs old '1000 1000' '3000 3000'
    runs new '3000 1000' '9000 3000'
    ok --format json --view flat --normalize 'anchor:^b$' --diff old? --vs new?
    expect_json '[.rows[0] | .old_self, .self, .self_within_error]' '[2000,6000,false]'
    ok --format json --view flat --diff old? --vs new?
    expect_json '.rows[0].self_within_error' true
    ok --format json --view flat --normalize total --diff old? --vs new?
    expect_json '[.scale, .old_total, .total]' '[2,8000,8000]'
    runs new '3000 1000' '9000 0'
    refuses "no positive 'samples' in new2" --normalize 'anchor:^b$' --diff old? --vs new?
}

test_a_pass_says_what_it_could_have_missed() {
    runs old '1000 9000' '1200 9100' '1400 9200'
    runs new '1100 9000' '1300 9100' '1500 9200'
    ok --max-increase 3% --diff old? --vs new?
    expect_in out 'within the variation between runs'
    grep -qE 'can reliably detect is \+5[0-9]\.[0-9]%; detecting one at the limit takes about 4[0-9]{2} runs per side' out
    ok --max-increase 3% --diff old1 old1
    expect_in out 'variation between runs was not measured'
}

test_counts_without_spread_are_exact_but_samples_can_tie() {
    local number
    for number in 1 2; do
        printf 'events: Ir\nfn=main\n1 100\n' >old$number
        printf 'events: Ir\nfn=main\n1 105\n' >new$number
    done
    run --max-increase 3% --diff old? --vs new?
    expect_status 1
    for number in 1 2; do
        printf 'app 1 1.00000%s: 1 cycles:\n\t1 f (/a)\n\n' 1 2 3 >old$number
        printf 'app 1 1.00000%s: 1 cycles:\n\t1 f (/a)\n\n' 1 2 3 4 >new$number
    done
    ok --max-increase 3% --diff old? --vs new?
}

test_the_gate_says_where_it_is_stricter_than_the_marks() {
    local number
    for number in 1 2 3; do
        { echo "m;a $((10000 + 1000 * number))" && seq -f 'm;f%g 5000' 20; } >old$number
        { echo "m;a $((13000 + 1000 * number))" && seq -f 'm;f%g 5000' 20; } >new$number
    done
    ok --format json --view flat --diff old? --vs new?
    expect_json '.rows[0] | [.function, .self_within_error]' '["a",false]'
    ok --max-increase 3% --diff old? --vs new?
    expect_in out 'tested alone it would fail, but among 21 tests it could be chance'
}

test_cost_that_was_inlined_is_no_regression() {
    printf 'main;f 2\nmain;f;g 500\nmain;f;g;h 400\nmain;f;g;io 300\nmain;g 70\n' >old
    printf 'main;f 910\nmain;f;io 300\nmain;g 70\n' >new
    ok --max-increase 5% --diff old new
    expect_in out 'f: self samples 902 -> 910'
    expect_in out 'includes 900 from functions that it no longer calls'
    sed -i 's/910/1000/' new
    run --max-increase 5% --diff old new
    expect_status 1
    expect_in out 'FAIL  f: self samples 902 -> 1,000'
    printf '%s\n' 'events: Ir' fn=f '1 2' cfn=g 'calls=1 1' '1 900' fn=g '1 900' >old
    printf '%s\n' 'events: Ir' fn=f '1 910' >new
    ok --max-increase 5% --diff old old --vs new new
}

# shellcheck disable=SC2016  # the backticks are Markdown's
test_markdown_has_the_verdicts_and_the_biggest_changes_as_text() {
    printf 'main;a|`b`<i>@x 100\n' >old
    printf 'main;a|`b`<i>@x 300\n' >new
    run --max-increase 3% --diff old new -o report.md
    expect_in err 'FAIL '
    expect_status 1
    expect_in report.md '| **FAIL** | `` a\|`b`<i>@x: self `` |'
    expect_in report.md '| `` a\|`b`<i>@x `` | 100 | 300 | +200 | +200% |'
    ok --format markdown old
    expect_in out '| Function | Self | % | Total |'
}

run_tests
