#!/usr/bin/env bash
# pstats and heaptrack files in the views, and collapsed stacks with a unit.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_a_python_cycle_has_no_bounds() {
    ok --format json --peek '^is_odd$' "$data/pstats/small.prof"
    expect_rows 'is_odd 1681 11427|.is_even 0 11427|.is_even 0 7652|.checksum 0 6351'
    expect_not_in out total_is_bound
    expect_json '.rows[0].details["recursive calls in all"]' 2
}

test_sampled_lines_in_a_cycle_give_a_bound() {
    ok --format json --view flat --metric samples "$data/pstats/sampling-3.15.prof"
    expect_json '.rows[] | select(.function == "is_odd") | [.total, .total_is_bound]' '[203,true]'
    expect_json '.rows[] | select(.function == "load") | [.total, .total_is_bound]' '[1189,null]'
}

test_python_profiles_merge_and_diff() {
    ok --format json --view flat --top 1 "$data/pstats/small.prof" "$data/pstats/small.prof"
    expect_rows 'checksum 23800 27986'
    ok --diff --check "$data/pstats/small.prof" "$data/pstats/small.prof" --max-increase 1%
}

test_allocations_have_the_latest_time_stamp() {
    local shop=$data/heaptrack/shop.txt
    ok --format json --view timeline --slices 3 --metric alloc-bytes "$shop"
    expect_json '[.rows[].total]' '[205,200,107]'
    ok --format json --view timeline --slices 3 "$shop"
    expect_json '[.rows[].total]' '[205,0,0]'
    ok --format json --view timeline --slices 3 --metric leaked-bytes --label process=shop "$shop"
    expect_json '[.rows[].total]' '[0,0,107]'
}

# The values are those of heaptrack_print.
test_a_real_heap_recording_survives_an_export() {
    ok --format pprof --output pantry.pb.gz "$data/heaptrack/pantry-1.4.zst"
    ok --format json --metric temp-count pantry.pb.gz
    expect_json .total 4213
    ok --format json --view flat --top 1 pantry.pb.gz
    expect_rows 'first_crate() 400000 400000'
}

test_a_unit_makes_weights_times_or_bytes() {
    printf 'main;a 3\nmain;b 0.5\n' >stacks
    expect_costs 'a 3000 3000|b 500 500|main 0 3500' --unit us stacks
    expect_json '[.metric, .unit]' '["time","ns"]'
    expect_costs 'a 3 3|b 0.5 0.5|main 0 3.5' --unit bytes stacks
    expect_json '[.metric, .unit]' '["bytes","bytes"]'
    expect_costs 'a 3072 3072|b 512 512|main 0 3584' --unit KiB stacks
    echo 'main;a 0.000000125' >short
    expect_costs 'a 125 125|main 0 125' --unit seconds short
}

test_a_unit_that_cannot_apply_is_refused() {
    echo 'main;a 10000000000' >stacks
    refuses "not 'furlongs'" --unit furlongs stacks
    refuses '--period' --unit 10ms stacks
    refuses "not '%'" --unit % stacks
    refuses overflows --unit s stacks
    refuses overflows --unit GiB stacks
    refuses 'units of its own' --unit ms "$data/pstats/small.prof"
}

test_a_recording_of_instruments_is_named() {
    mkdir run.trace
    refuses 'xctrace export' run.trace/
}

run_tests
