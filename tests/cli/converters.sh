#!/usr/bin/env bash
# Converters from the configuration, and the recordings that are left to `perf script`.
# shellcheck disable=SC2016  # the scripts that stand in for programs expand their own variables
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# program NAME SCRIPT: puts a program first in PATH.
program() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

configure() {
    mkdir -p "$HOME/.config/ncprof"
    printf 'converters:\n  - %s\n' "$1" >"$HOME/.config/ncprof/config.yaml"
}

# Writes a recording whose first record is made the start of a hardware trace, which is type 70.
record_trace() {
    cat "$data/perf/perf.data" >perf.data
    printf '\x46' | dd of=perf.data bs=1 seek="$(($(od -An -tu2 -j40 -N2 perf.data)))" conv=notrunc status=none
}

# A perf that prints two samples if it is given the whole recording, and then runs the script.
fake_perf() {
    program perf '[ "$1 $2" = "script -i" ] && cmp "$3" perf.data || exit 9
        cat "'"$data"'/perf/tracepoint.txt"
        '"${1:-}"
    record_trace
}

test_a_converter_gets_the_path_as_one_argument_that_is_no_option() {
    program convert 'echo "$#;$1 7"'
    configure "{match: '*.x', run: [convert, '--in={}']}"
    touch -- '-a $(b).x'
    ok --format json -- '-a $(b).x'
    expect_rows '1 0 7|.--in=./-a $(b).x 7 7'
}

test_without_a_placeholder_the_file_is_its_input() {
    configure "{match: 'a.*', run: [tr, '/', ';']}"
    mkdir folder
    echo 'main/parse 3' >folder/a.x
    ok --format json folder/a.x
    expect_rows 'main 0 3|.parse 3 3'
}

test_a_converter_gets_neither_our_input_nor_our_error_output() {
    program convert 'echo chatter >&2; cat; echo "a;b 1"'
    configure "{match: '*.x', run: [convert, '{}']}"
    touch a.x
    ok --format json a.x <<<'stolen;input 5'
    expect_rows 'a 0 1|.b 1 1'
    expect_equal "$(cat err)" ''
}

test_a_signal_ends_a_converter_and_its_children() {
    program convert 'sleep 600 & echo $! >child; wait'
    configure "{match: '*.x', run: [convert, '{}']}"
    touch a.x
    for signal in TERM HUP; do
        rm -f child
        "$NCPROF" a.x &
        until [ -s child ]; do sleep 0.02; done
        kill -$signal $!
        wait $! || true
        timeout 60 sh -c 'while grep -qs "^State:.[RS]" "/proc/$0/status"; do sleep 0.02; done' "$(cat child)"
    done
}

test_a_failure_is_status_2_with_the_converters_own_words() {
    configure "{match: '*.x', run: [convert-x, '{}']}"
    touch a.x
    refuses "cannot run 'convert-x': No such file" a.x
    program convert-x 'echo "a;b 1"; printf "bad\n\033[2Jchunk\n" >&2; exit 4'
    refuses "a.x: 'convert-x' failed with status 4: bad \x1b[2Jchunk" a.x
    program convert-x 'echo "a;b 1"; kill -9 $$'
    refuses 'ended by signal 9' a.x
    program convert-x 'seq 100000 >&2'
    refuses 'printed nothing: 1 2 3' a.x
    expect_in err '99999 100000'
    program convert-x 'echo "a;b 1,5"'
    refuses "a.x (output of 'convert-x'):1:5: the comma" a.x
    refuses 'missing.x: No such file' missing.x
}

test_a_folder_cannot_name_a_converter() {
    echo "converters: [{match: '*', run: [touch, ran]}]" >.ncprof.yaml
    echo 'a;b 1' >a.x
    refuses "'converters' is not allowed here" a.x
    [ ! -e ran ]
}

test_a_bad_converter_is_refused_at_its_place() {
    configure "{match: '*.x', run: 'convert {}'}"
    refuses ':2:25: run: expected a list' a.x
    configure "{match: '*.x', run: [convert, {}]}"
    refuses "write '{}' in quotes" a.x
    configure "{match: '*.x', run: ['{}']}"
    refuses 'the first item names the program' a.x
    configure "{match: '*.x'}"
    refuses "needs the keys 'match' and 'run'" a.x
}

test_converters_are_dumped_as_they_are_read() {
    configure "{match: '*.x', run: [convert, '{}']}"
    ok --dump-config
    expect_in out "  - {match: '*.x', run: [convert, '{}']}"
}

test_a_trace_opens_by_default_compressed_and_from_a_pipe() {
    fake_perf
    gzip -c perf.data >perf.data.gz
    ok --format json
    expect_json .total 2
    ok --format json perf.data.gz
    expect_json .total 2
    ok --format json - <perf.data
    expect_json .total 2
    ok --format json - < <(cat perf.data)
    expect_json .total 2
}

test_perf_is_kept_off_the_network() {
    fake_perf '[ -z "$DEBUGINFOD_URLS" ]'
    DEBUGINFOD_URLS=file:///nowhere ok --print
}

test_records_that_perf_lost_make_the_profile_incomplete() {
    fake_perf 'printf "Warning:\nProcessed 90 events and lost 3 chunks!\n\nCheck IO/CPU\n" >&2'
    run --format json
    expect_status 3
    expect_json '[.total, .complete]' '[2,false]'
    expect_in err 'lost 3 chunks'
}

test_a_cut_recording_is_incomplete_although_perf_says_nothing() {
    program perf 'cat "'"$data"'/perf/tracepoint.txt"'
    record_trace
    for size in 3000 7219; do
        head -c "$size" perf.data >cut.data
        run --print cut.data
        expect_status 3
        expect_in err "cut.data: byte $size: the recording is cut short"
    done
}

test_a_missing_perf_comes_with_advice() {
    record_trace
    mkdir bin
    status=0
    PATH=$PWD/bin "$NCPROF" perf.data >out 2>err || status=$?
    expect_status 2
    expect_in err "cannot run 'perf'"
    expect_in err 'a hardware trace'
    expect_in err "the output of 'perf script'"
}

run_tests
