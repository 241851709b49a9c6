#!/usr/bin/env bash
# ArkCompiler profiles in merges, diffs, thresholds and details.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_info_names_the_version_and_the_kind_of_tree() {
    ok --info "$data/ark/v16.ap"
    expect_in out '0.0.0.16'
    expect_in out 'containment, not calls'
    expect_in out '2391992068'
}

test_details_of_a_method() {
    ok --format json "$data/ark/v09.ap"
    expect_json '.rows[] | select(.function == "applyDiscount") | .details' \
        '{"method id":["9454"],"mode":"CALL_MODE","checksum":["0x2581056f"],"type entries":2}'
}

test_merging_adds_counts_and_keeps_the_hotness_mode() {
    echo 'r:[1/9000/1/f,2/1/1/g]' >called
    echo 'r:[1/9000/0/f,2/1/1/g]' >hot
    for files in 'called hot' 'hot called'; do
        # shellcheck disable=SC2086  # two names
        ok --format json $files
        expect_rows 'r 0 18002|.f 18000 18000|.g 2 2'
        expect_json '[.rows[1:][].details.mode]' '["HOTNESS_MODE","CALL_MODE"]'
    done
}

test_the_count_threshold_spares_hotness_mode() {
    printf 'r:[1/5/1/often,2/4/1/seldom]\ns:[3/0/0/loop]\nt:[4/1/1/once]\n' >a
    ok --format json --count-threshold 5 a
    expect_rows 'r 0 9|.often 5 5|s 0 0|.loop 0 0'
    echo 't:[4/1/0/once]' >b
    ok --format json --count-threshold 5 a b
    expect_rows 'r 0 9|.often 5 5|t 0 2|.once 2 2|s 0 0|.loop 0 0'
}

test_a_diff_goes_by_name_and_not_by_id() {
    echo 'r:[1/5/1/f,2/4/1/g]' >old
    echo 'r:[2/8/1/f,7/4/1/g]' >new
    ok --format json --diff old new
    expect_json '[.rows[] | [.function, .old_total, .total]]' '[["r",9,12],["f",5,8],["g",4,4]]'
}

test_a_binary_file_equals_its_dump_which_has_no_abc_level() {
    for pair in v02 v09 v15 v16; do
        ok --format json --diff "$data/ark/dump-$pair.txt" "$data/ark/$pair.ap"
        expect_json '[.rows[] | select(.status != "both" or .old_total != .total)]' '[]'
        expect_json '[.rows[].depth] | max' 1
    done
    ok --format json --diff "$data/ark/v15.ap" "$data/ark/v16.ap"
    expect_json '[.rows[].depth] | max' 2
}

test_a_damaged_file_is_status_3() {
    head -c 6700 "$data/ark/v16.ap" >cut.ap
    run --format json cut.ap
    expect_status 3
    expect_json '[.complete, .total]' '[false,224]'
    expect_in err 'byte 6700'
}

run_tests
