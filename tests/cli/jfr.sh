#!/usr/bin/env bash
# Flight Recorder files, from the command line. tests/unit/jfr.c says what small.jfr holds.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

recording=$data/jfr/jdk17-default.jfr.gz

test_period_gives_time_to_samples_although_waits_have_times() {
    ok --format json --period 20ms "$recording"
    expect_json '"\(.metric) \(.total)"' 'time 1000000000'
    refuses 'samples and no time' --print --period 20ms "$data/jfr/async-wall-chunks.jfr.gz"
}

test_a_range_takes_a_part_of_a_wait_and_counts_it_where_it_starts() {
    local small=$data/jfr/small.jfr
    expect_costs 'B.pay 100 100|A.run 0 100' --metric lock-time --time ..200ns "$small"
    expect_costs 'B.pay 300 300|A.run 0 300' --metric lock-time --time 200ns.. "$small"
    expect_costs 'B.pay 1 1|A.run 0 1' --metric lock-count --time ..200ns "$small"
}

test_a_label_selects_allocations() {
    expect_costs 'B.pay 16 16|A.run 0 16' --metric alloc-bytes --label allocated-class=B \
        "$data/jfr/small.jfr"
}

test_a_function_has_the_file_of_its_class() {
    ok --format json --view flat "$recording"
    expect_json '.rows[] | select(.function == "demo.shop.Shop.main") | .file' demo/shop/Shop.java
}

test_the_sampling_period_is_shown() {
    ok --info "$recording"
    expect_in out '20 ms'
}

test_a_pipe_gives_what_a_file_gives() {
    for _ in {1..10}; do gzip -dc "$recording"; done >joined.jfr
    ok --format folded joined.jfr
    mv out expected
    ok --format folded <(cat joined.jfr)
    expect_out <expected
    expect_equal "$(awk '{ sum += $NF } END { print sum }' out)" 500
}

run_tests
