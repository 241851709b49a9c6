#!/usr/bin/env bash
# Comparing two profiles.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

pair() {
    printf 'm;a 4\nm;old 2\n' >old
    printf 'm;a 12\nm;fresh 1\n' >new
}

expect_changes() {
    expect_json '[.rows[] | "\(.function) \(.old_total)>\(.total) \(.status)"] | join("|")' "$1"
}

test_old_new_delta_and_status() {
    pair
    ok --diff old new --format json
    expect_changes 'm 6>13 both|a 4>12 both|old 2>0 gone|fresh 0>1 new'
    expect_json '[.old_total, .total, .scale, .rows[0].delta_total, .rows[0].delta_self]' '[6,13,1,7,0]'
    ok --diff old new
    expect_out <<'END'
old -> new  samples 6 -> 13  normalize none  if the amount of work differs, use --normalize  dedup  share>=0.5%

  Old  New  Delta  Change  Old self  New self  Self +/-  Change  Function
    6   13     +7   +117%         0         0         0          m
    4   12     +8   +200%         4        12        +8   +200%    a
    2    0     -2    gone         2         0        -2    gone    old
    0    1     +1     new         0         1        +1     new    fresh
END
}

test_a_file_against_itself_is_zero_everywhere() {
    pair
    for view in top-down bottom-up flat; do
        ok --diff new new --format json --view "$view" --normalize total
        expect_json '[.rows[] | .delta_self, .delta_total] | unique' '[0]'
    done
}

test_a_file_with_two_weights_is_a_diff_and_the_export_of_one() {
    pair
    ok --diff old new -o both.folded
    expect_equal "$(cat both.folded)" $'m;a 4 12\nm;fresh 0 1\nm;old 2 0'
    ok --format json both.folded
    expect_changes 'm 6>13 both|a 4>12 both|old 2>0 gone|fresh 0>1 new'
}

test_matching_survives_a_rebuild() {
    cat >old <<'END'
main (/ci/1/app.c:10);work.llvm.111+0x10;App$$Lambda$12/0x0007f1.run;core::fmt::h0123456789abcdef 1
main (/ci/1/app.c:11);init (/ci/1/a.c:1) 2
main (/ci/1/app.c:11);init (/ci/1/b.c:1) 4
END
    cat >new <<'END'
main (/ci/2/moved.c:20);work.llvm.222+0x2c;App$$Lambda$31/0x0008aa.run;core::fmt::hfedcba9876543210 9
main (/ci/2/moved.c:21);init (/ci/2/b.c:5) 4
main (/ci/2/moved.c:21);init (/ci/2/a.c:5) 3
END
    ok --diff old new --format json
    # shellcheck disable=SC2016  # dollars of a Java name
    expect_changes 'main 7>16 both|work 1>9 both|App$$Lambda.run 1>9 both|core::fmt 1>9 both|init 2>3 both|init 4>4 both'
}

test_normalize_scales_old_and_leaves_new() {
    printf 'm;steady 100\nm;slow 100\n' >old
    printf 'm;steady 200\nm;slow 400\n' >new
    ok --diff old new --format json --view flat --normalize anchor:steady
    expect_changes 'slow 200>400 both|m 400>600 both|steady 200>200 both'
    ok --diff old new --format json --view flat --normalize total
    expect_changes 'slow 300>400 both|steady 300>200 both|m 600>600 both'
    ok --diff old new --format json --view flat --normalize 0.125 --focus slow
    expect_json '[.scale, .old_total]' '[0.125,12.5]'
    ok --diff old new --normalize anchor:steady --ignore steady
    expect_in out 'normalize anchor:steady (old x2)'
    refuses "the anchor 'absent' matches no function" --diff old new --normalize anchor:absent
    refuses 'the factor must be above 0' --diff old new --normalize 0
}

test_a_row_is_hidden_only_when_both_sides_are_below() {
    pair
    ok --diff old new --format json --count-threshold 2
    expect_changes 'm 6>13 both|a 4>12 both|old 2>0 gone'
}

test_callers_in_a_diff() {
    printf 'a;malloc 5\nb;malloc 5\n' >old
    printf 'a;malloc 4\nb;malloc 9\n' >new
    ok --diff old new --format json --peek malloc
    expect_changes 'malloc 10>13 both|b 5>9 both|a 5>4 both'
}

run_tests
