#!/usr/bin/env bash
# --format traceprof, from the command line.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_a_loaded_report_prints_unchanged() {
    local name
    for name in late-start names two-roots rounding shared-callee recurse-nodedup wordfreq{,-t0,-c0}; do
        ok --format traceprof --no-dedup --time-threshold 0 "$data/traceprof/$name.txt"
        expect_out <"$data/traceprof/$name.txt"
    done
}

test_dedup_merges_rows_before_the_threshold() {
    printf '%s\n' '  50 | main  a.py:1' '   1  \ f  a.py:2' '*  40  \ g  a.py:3' '   1  \ f  a.py:2' >report
    ok --format traceprof report
    expect_out <<'END'
  50 | main                                     a.py:1
   2  \ f (2 times)                             a.py:2
* 40  \ g                                       a.py:3
Total time: 50 ms
END
    ok --format traceprof --no-dedup report
    expect_out <<'END'
  50 | main                                     a.py:1
* 40 | g                                        a.py:3
Total time: 50 ms
END
}

test_a_filter_changes_the_printed_times() {
    printf '%s\n' '  90 | main  a.py:1' '  10  \ f  a.py:2' '* 40  \ g  a.py:3' >report
    ok --format traceprof --ignore '^g' report
    expect_out <<'END'
* 50 | main                                     a.py:1
  10 | f                                        a.py:2
Total time: 90 ms
END
}

test_any_profile_with_time_is_written_and_read_back() {
    printf 'main;small 1\nmain;large\033 40\nmain;tiny 0.5\n' >stacks
    refuses --period --format traceprof stacks
    ok --format traceprof --period 2ms stacks
    expect_out <<'END'
  83 | main                                     ?:0
   2  \ small                                   ?:0
* 80  \ large\x1b                               ?:0
Total time: 83 ms
END
    cp out report
    ok --format json report
    expect_rows 'main 1000000 83000000|.large\x1b 80000000 80000000|.small 2000000 2000000'
}

test_an_estimate_is_called_one_beside_the_report() {
    ok --format traceprof --time-threshold 0 "$data/xhprof/walk.serialized"
    expect_in out 'load (2 times)'
    expect_in err estimate
}

test_a_diff_is_refused() {
    refuses diff --format traceprof --diff "$data/traceprof/wordfreq.txt" "$data/traceprof/wordfreq-t0.txt"
}

run_tests
