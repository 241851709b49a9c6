#!/usr/bin/env bash
# Traces, call graphs, perf text and pprof files in which cost is easily lost or counted twice.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# expect_function NAME FILTER VALUE ARGUMENT...: what jq makes of that row of the flat view.
expect_function() {
    ok --format json --view flat "${@:4}"
    expect_json ".rows[] | select(.function == \"$1\") | $2" "$3"
}

test_a_call_that_starts_early_keeps_its_length() {
    pitfalls traces
    expect_costs 'write 900000 900000|poll 100250 100250' overlap.json
}

test_end_events_of_one_moment_may_come_in_any_order() {
    pitfalls traces
    expect_costs 'outer 90000 100000|b 10000 10000|a 0 10000' tied-ends.json
}

test_spans_have_a_metric_of_their_own() {
    pitfalls traces
    expect_function job .total 900000 --metric async-time async-spans.json
}

test_time_that_two_v8_profiles_cover_counts_once() {
    pitfalls traces
    expect_function busy '.total > 270e6 and .total < 310e6' true two-profiles.json
}

test_clones_that_call_each_other_count_once() {
    pitfalls call-graphs
    expect_function foo '[.old_total, .total]' '[90,90]' --diff clone.cg clone.cg
}

test_an_anchor_is_measured_in_the_exact_table() {
    pitfalls call-graphs
    ok --format json --view flat --normalize anchor:leaf --diff anchor-old.cg anchor-new.cg
    expect_json .scale 1
}

test_a_filter_that_matches_nothing_leaves_a_call_graph_exact() {
    pitfalls call-graphs
    expect_function leaf .self 36000 --hide zzz anchor-old.cg
    expect_json .estimate false
    ok --format json anchor-old.cg
    expect_json '[.rows[] | select(.function == "leaf") | .self] | add > 35000' true
}

# shellcheck disable=SC2016  # the variable is jq's
test_xdebug_gives_the_real_tree_in_real_units() {
    pitfalls call-graphs
    ok --format json --view flat mutual.cachegrind
    expect_json '.total as $all | .rows[] | select(.function == "b") | .total * 1000 / $all | round' 249
    ok --format json xdebug-unit.cachegrind
    expect_json '[.metric, .unit, (.total / 1e7 | round)]' '["time","ns",100]'
    ok --format json --metric memory xdebug-unit.cachegrind
    expect_json .unit bytes
    run xdebug-cut.cachegrind
    expect_status 3
}

test_a_total_that_is_only_a_bound_says_so() {
    printf '%s\n' 'events: Ir' fn=main '1 1' cfn=a 'calls=1 1' '1 30' fn=a '1 20' cfn=b 'calls=2 1' '1 25' \
        fn=b '1 10' cfn=a 'calls=1 1' '1 15' >cycle
    expect_function b .total_is_bound true cycle
    ok --view flat cycle
    expect_in out '< marks an upper bound'
}

test_cycles_are_summed_over_core_types() {
    pitfalls perf
    for file in hybrid.txt hybrid-66.txt; do
        expect_costs 'hot 9000000 9000000|background 2000000 2000000' $file
    done
    expect_function background .self 2000000 --metric 'cpu_atom/cycles/P' hybrid.txt
}

test_a_time_may_have_few_decimals() {
    pitfalls perf
    expect_costs 'layout 1 1|paint 1 1' --metric samples short-time.txt
}

test_extra_columns_change_nothing() {
    pitfalls perf
    same_without() {
        sed -E "$2" "$1" >plain
        "$NCPROF" --format json --no-dedup plain >expected
        ok --format json --no-dedup "$1"
        expect_out <expected
    }
    same_without dsoff.txt 's/\+0x[0-9a-f]+\)$/)/'
    same_without insn.txt 's/ insn:.*//'
    same_without tod.txt 's/ 2027-[-0-9]+ [0-9:.]+//'
    same_without phys.txt 's/(page-faults:).*/\1/; s/^ +0$//'
    printf 'app 1 U   1.000001: 5 cycles:\n\t1 f (/a)\n\napp 1 K   1.000002: 5 cycles:\n\t1 f (/a)\n\n' >misc
    same_without misc 's/ [UK]  //'
}

test_time_off_the_cpu_is_a_time() {
    pitfalls perf
    ok --format json offcpu.txt
    expect_json '[.unit, .total]' '["ns",2528851]'
}

test_an_inlined_frame_takes_the_only_module_that_fits() {
    pitfalls perf
    ok --format json --view flat --hide 'libc\.so' libc-no-module.txt.gz
    expect_json '[.rows[].function | select(test("libc|^_int_|^__GI_"))]' '[]'
}

test_pprof_units_go_by_their_short_names() {
    pitfalls pprof
    ok --format json --diff ms.pb.gz us.pb.gz
    expect_json '[.unit, .old_total, .total]' '["ns",1500000000,1500000000]'
}

test_the_default_metric_has_data() {
    pitfalls pprof
    expect_function hot .self 9000000000 zero-default.pb
}

test_frames_that_a_pprof_file_drops_are_dropped() {
    pitfalls pprof
    expect_costs 'b 300 300|a 100 100|main 0 400' drop.pb.gz
}

test_a_pprof_export_keeps_its_period_type_and_sample_counts() {
    pitfalls pprof
    ok -o again.pb.gz old.pb.gz
    # Field 11, the period type, is a message of two small numbers.
    gzip -dc again.pb.gz | od -An -v -tx1 | tr -d '\n' | grep -qE ' 5a 04 08 .. 10 '
    pitfalls gate
    ok -o old.pb.gz anchor-old.cpuprofile.gz
    ok --format json --view flat --diff old.pb.gz old.pb.gz
    expect_json '.rows[0].self_within_error' true
}

run_tests
