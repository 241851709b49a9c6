#!/usr/bin/env bash
# Selecting samples by time and label.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# sample COMM PID/TID CPU SECONDS FUNCTION PERIOD
sample() {
    printf '%s %s [00%s] %s.000000: %s cycles:\n\t1 %s (/app)\n\t2 main (/app)\n\n' "$1" "$2" "$3" "$4" "$6" "$5"
}

# Four seconds, from 100 s on by perf's clock.
record() {
    {
        sample app 7/7 0 100 start 1
        sample app 7/7 1 101 parse 2
        sample pool 7/8 1 102 parse 4
        sample pool 7/9 0 103 draw 8
        sample app 7/7 0 104 draw 16
    } >run
}

expect_total() {
    ok --format json "${@:2}"
    expect_json .total "$1"
}

test_a_range_holds_its_start_and_only_the_last_one_its_end() {
    record
    expect_total 3 --time ..2s run
    expect_total 28 --time 2s.. run
    expect_total 6 --time 25%..3000ms run
    expect_total 24 --time 75%..100% run
    expect_total 31 --time 0..9s run
}

test_each_input_starts_at_zero() {
    record
    sed 's/ 10\([0-4]\)\./ 50\1./' run >later
    expect_total 6 --time ..2s run later
    expect_total 3 --time ..2s --label input=later run later
}

test_a_call_counts_with_its_part_in_the_range() {
    echo '[{"ph":"M","ts":0,"name":"thread_name"},{"ph":"X","name":"a","ts":100,"dur":10},{"ph":"X","name":"b","ts":104,"dur":4}]' >trace
    ok --format json --time 2us..5us trace
    expect_rows 'a 2000 3000|.b 1000 1000'
    expect_json '[.rows[].calls]' '[0,1]'
}

test_v8_speedscope_and_hermes_have_times() {
    echo '{"nodes":[{"id":1,"callFrame":{"functionName":"a"}},{"id":2,"callFrame":{"functionName":"b"}}],
        "startTime":0,"endTime":99,"samples":[1,2,1],"timeDeltas":[50,3,4]}' >v8
    expect_costs 'b 4000 4000' --time 1us..4us v8
    echo '{"shared":{"frames":[{"name":"a"},{"name":"b"}]},"profiles":[{"type":"sampled","unit":"seconds",
        "startValue":5,"samples":[[0],[1],[0]],"weights":[1,2,3]}]}' >speedscope
    expect_costs 'b 2000000000 2000000000' --time 1s..3s speedscope
    expect_total 2 --time 1us..5us --label thread=js "$data"/hermes/sampl*
}

test_a_bad_range_says_what_the_profile_has() {
    record
    echo 'a;b 1' >stacks
    refuses 'which lasts 4.00 s' --time 5s.. run
    refuses 'which lasts 4.00 s' --time 2s..1s run
    refuses 'as in 1.5s..3s' --time 1s run
    refuses "'2' is not a time" --time 2..3s run
    refuses 'past the end' --time ..120% run
    refuses 'stacks has no times' --time ..1s stacks
    refuses 'stacks has no times' --view timeline stacks
    cat run "$data/pitfalls/perf/offcpu.txt" >both
    expect_total 3 --time ..2s both
    refuses "some samples of 'offcpu-time' have no timestamps" --metric offcpu-time --time ..2s both
}

test_labels_match_as_a_whole_and_all_must_hold() {
    record
    expect_total 12 --label thread=pool run
    expect_total 19 --label 'thread!=pool' run
    expect_total 8 --label 'tid=8|9' --label cpu=0 run
    expect_total 0 --label thread=poo run
    expect_in err "label 'thread=poo' matches nothing"
    refuses "no label 'tenant'; this profile has: cpu, input, pid, thread, tid" --label tenant=a run
    refuses "no label 'tenant'" --group-by tenant run
    refuses 'expected KEY=REGEX' --label thread run
}

test_a_label_from_a_file_is_inactive_where_the_profile_lacks_it() {
    record
    echo 'a;b 1' >stacks
    printf 'label: [thread=pool]\ngroup-by: [cpu, tid]\n' >.ncprof.yaml
    expect_total 12 run
    expect_json '[.rows[0,1].function]' '["0","9"]'
    ok stacks
    expect_in out 'label thread=pool (no such label)'
}

test_groups_take_the_place_of_threads_in_every_format() {
    record
    ok --format json --group-by cpu,thread --depth 2 run
    expect_rows '0 0 25|.app 0 17|.pool 0 8|1 0 6|.pool 0 4|.app 0 2'
    expect_json '[.rows[].group] | unique' '[true]'
    ok --format folded --group-by cpu --focus parse run
    expect_out <<<'1;main;parse 6'
    ok --format svg --group-by tid run
    expect_in out '<title>9 (8'
}

test_the_view_of_labels_follows_the_filters() {
    record
    ok --format json --view labels --focus parse run
    expect_json '[.rows[] | "\(.label)=\(.value) \(.total)"] | join("|")' \
        'cpu=1 6|input=run 6|pid=7 6|thread=pool 4|thread=app 2|tid=8 4|tid=7 2'
    ok --format csv --view labels --top 1 --time 3s.. run
    expect_out <<'END'
label,value,total
cpu,0,24
input,run,24
pid,7,24
thread,app,16
tid,7,16
END
}

test_the_timeline_names_the_hottest_function_of_each_slice() {
    record
    ok --format json --view timeline --slices 2 run
    expect_json '[.rows[] | [.start, .end, .total, .function]]' '[[0,2000000000,3,"parse"],[2000000000,4000000000,28,"draw"]]'
    ok --format json --view timeline --slices 4 --time 1s..3s run
    expect_json '[.rows[] | [.start / 1e8, .total, .function]]' '[[10,2,"parse"],[15,0,null],[20,4,"parse"],[25,0,null]]'
    ok --format csv --view timeline run
    expect_equal "$(wc -l <out)" 21
    refuses 'from 1 to' --slices 0 run
}

test_two_parts_of_one_input_make_a_diff() {
    record
    ok --format json --view flat --old-time ..2s --time 2s..3s run
    expect_json '[.rows[] | [.function, .old_self, .self]]' '[["parse",2,4],["start",1,0],["main",0,0]]'
    ok --format json --label thread=app --label cpu=0 --old-label thread=pool run
    expect_json '[.old_total, .total]' '[8,17]'
}

test_in_a_diff_a_selection_holds_for_both_sides_unless_old_has_its_own() {
    record
    ok --format json --time ..2s --diff run run
    expect_json '[.old_total, .total]' '[3,3]'
    ok --format json --time ..2s --old-time 2s.. --diff run run
    expect_json '[.old_total, .total]' '[28,3]'
}

test_the_gate_judges_a_selection_and_names_it() {
    for second in $(seq 100 299); do
        sample app 7/7 0 "$second" "$([ "$second" -lt 200 ] && echo quick || echo slow)" 1
    done >run
    run --max-increase 10% --old-time ..50% --time 50%.. run
    expect_status 1
    expect_in out 'FAIL  slow'
    expect_in out 'with  --old-time ..50%, from the command line'
}

test_one_thread_does_not_move_the_scale() {
    record
    { cat run && sample app 7/7 0 105 draw 31; } >longer
    ok --format json --thread pool --normalize total --diff run longer
    expect_json '[.scale, .old_total, .total]' '[2,24,12]'
}

test_a_pprof_export_keeps_labels_and_threads() {
    record
    ok -o run.pb.gz --hide main run
    ok --format json --depth 1 run.pb.gz
    expect_rows 'app 0 19|pool 0 12'
    expect_total 8 --label tid=9 --label cpu=0 run.pb.gz
    ok -o trace.pb.gz "$data/trace-event/object.json"
    ok --format json --thread '^clang: main \(1/1\)$' --label process=clang trace.pb.gz
    expect_json .total 9000
}

run_tests
