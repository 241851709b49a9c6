#!/usr/bin/env bash
# Files that could be given to the wrong loader, or refused for no reason.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

expect_total() {
    ok --format json "${@:2}"
    expect_json .total "$1"
}

test_lines_that_end_in_a_number_are_not_yet_stacks() {
    pitfalls recognition
    printf 'portmapper\t100000\tportmap\nrexd\t\t100017\nalis\t\t100018\nsched 100019 x\n' >rpc
    for file in access.log failed-run.txt xperf.csv pprof-raw.txt rpc; do
        refuses '--loader folded' $file
    done
    refuses "GHC's time profile" ghc.prof
}

test_a_repeated_stack_is_no_diff() {
    pitfalls recognition
    expect_costs 'worker 1 30 30|worker 2 10 10|worker 3 5 5|main 0 45' names-num.folded
}

test_a_title_is_named_and_left_out() {
    pitfalls recognition
    expect_total 40 title.folded
    expect_in err 'line 1'
    expect_total 2064 --loader folded title.folded
}

test_an_export_that_looks_like_a_title_loads_back() {
    printf 'Profile of run; 2024\nmain;a 3\n' >both
    ok -o out.folded both
    expect_total 2027 out.folded
}

test_any_text_format_is_found_below_a_log() {
    pitfalls recognition
    expect_total 820 log-then.callgrind
    local file total
    for file in "$data"/{ark,callgrind,cpuprofile,folded,hermes,hhvm,perf,speedscope,trace-event,traceprof,xhprof}/*; do
        run --format json "$file"
        if [ "$status" != 0 ] || ! grep -qsI . "$file"; then continue; fi
        total=$(jq -c '[.format, .total]' out)
        { seq -f 'finished round %g' 300 && cat "$file"; } >"${file##*/}"
        ok --format json "${file##*/}"
        expect_json '[.format, .total]' "$total"
    done
}

test_a_weight_may_have_an_exponent() {
    pitfalls recognition
    expect_total 1250000 exponent.folded
}

test_a_profile_without_samples_says_so() {
    pitfalls recognition
    for file in *-no-samples.*; do
        expect_total 0 "$file"
        expect_in err 'no samples'
    done
}

test_what_real_tools_write_is_read() {
    pitfalls recognition
    expect_total 45 callgrind-unnamed-object.out
    expect_total 30000 control-char.json
    expect_total 20000000 rbspy-subprocesses.json
}

run_tests
