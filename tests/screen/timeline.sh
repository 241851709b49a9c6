#!/usr/bin/env bash
# The activity strip, the timeline, ranges and pinning. At 80 columns an axis has 63 cells and
# starts at the 17th, so in a run of 630 ms a cell is 10 ms.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

# call TID NAME FROM TO, in milliseconds.
call() {
    printf '{"ph":"X","pid":1,"tid":%s,"name":"%s","ts":%s000,"dur":%s000},\n' "$1" "$2" $(($3 + 1000)) $(($4 - $3))
}

thread() {
    printf '{"ph":"M","pid":1,"tid":%s,"name":"thread_name","args":{"name":"%s"}},\n' "$1" "$2"
}

as_trace() {
    sed '1s/^/[/; $s/,$/]/' >trace
}

write_trace() {
    {
        thread 1 app
        thread 2 pool
        call 1 main 0 630
        call 1 load 0 200
        call 1 step 200 250
        call 1 step 250 300
        call 1 stall 300 450
        call 1 step 450 500
        call 1 flush 500 600
        call 2 job 100 200
    } | as_trace
}

# A sample every 10 ms: start until 200 ms, work until 300, none until 500, and then work.
write_samples() {
    local time name
    for time in {0..290..10} {500..630..10}; do
        name=work
        [ "$time" -ge 200 ] || name=start
        printf 'app 7 [00%s] 5.%03d000: 10000000 cpu-clock:\n\t1 %s (/app)\n\t2 main (/app)\n\n' \
            $((time >= 500)) "$time" "$name"
    done >samples
}

# cells COUNT CHARACTER [COUNT CHARACTER]...
cells() {
    while [ $# -gt 0 ]; do
        printf "%$1s" '' | tr ' ' "$2"
        shift 2
    done
}

start_in_ascii() {
    before='LC_ALL=C NO_COLOR=1' start 80x24 "$@"
}

# The cells of the axis on a line of the screen, counted from 1.
axis_cells() { screen | sed -n "${axis_line}p" | cut -c17-; }
await_cells() {
    local axis_line=$1
    eventually gives axis_cells "$2"
}

test_the_strip_shows_activity_and_when_the_selection_ran() {
    write_trace
    start_in_ascii --view flat trace
    await ' all 630 ms'
    await_cells 3 "$(cells 10 : 10 '#' 43 :)"
    await_selected load
    await_cells 4 "$(cells 20 :)"
    enter / 'step|job'
    await ' matches '
    await_cells 4 "$(cells 10 ' ' 20 : 15 ' ' 5 :)"
    press S
    await_gone ' all 630 ms'
    quit
}

test_a_trace_has_a_lane_for_each_thread_and_a_box_for_each_call() {
    write_trace
    start_in_ascii trace
    press 5
    await_cells 5 '|0        |100ms    |200ms    |300ms    |400ms    |500ms'
    await_cells 6 "$(cells 63 '#')"
    await_cells 7 "$(cells 10 ' ' 10 '#')"
    await_cells 9 "|main$(cells 58 _)"
    await_cells 10 '>load_______________|step|step|stall_________|step|flush____'
    await 'load for 200 ms from 0'
    press l l
    await 'step for 50.0 ms from 250ms'
    press k
    await 'main for 630 ms from 0'
    press ']'
    await 'job for 100 ms from 100ms'
    await '2 of 2'
    quit
}

test_the_long_calls_are_found_and_every_view_follows_their_extent() {
    write_trace
    start_in_ascii --view timeline --label thread=app trace
    press H
    await 'stall for 150 ms from 300ms'
    press Enter
    await 'range 300ms..450ms'
    await "$(cells 29 '#' 1 '[' 15 '#' 1 ']' 17 '#')"
    press 3
    await_selected stall
    await 'time 150 ms'
    enter P view.txt
    await '--time 300ms..450ms'
    press u
    await 'time 630 ms'
    quit
}

test_one_long_call_comes_before_a_longer_series_of_short_ones() {
    local time
    {
        for time in {0..498..2}; do
            call 1 tick "$time" $((time + 2))
        done
        call 1 pause 500 630
    } | as_trace
    start 80x24 trace
    press 5 Home H
    await 'pause for 130 ms from 500ms'
    quit
}

test_keys_resize_and_move_the_range() {
    write_trace
    start 80x24 --time 200ms..400ms trace
    press '='
    await 'range 250ms..350ms'
    press .
    await 'range 350ms..450ms'
    press , ,
    await 'time 150 ms  range 150ms..250ms'
    press -
    await 'range 100ms..300ms'
    press '='
    await 'range 150ms..250ms'
    press Escape
    await 'range 100ms..300ms'
    press Escape
    await 'time 730 ms'
    quit
}

test_a_range_can_start_and_end_at_a_call() {
    write_trace
    start 80x24 --view timeline trace
    press l '('
    await 'range 200ms..  '
    press l l ')'
    await 'range 200ms..450ms'
    quit
}

test_dragging_selects_a_range() {
    write_trace
    start 80x24 trace
    drag 27 36 3
    await 'time 200 ms  range 100ms..200ms'
    mouse 0 47 3
    await 'range 255ms..355ms'
    press U 5
    await '[5 Timeline]'
    mouse 0 70 10
    await 'flush for 100 ms from 500ms'
    drag 61 47 6
    await 'range 300ms..450ms'
    quit
}

test_a_drag_shows_what_it_covers_before_the_release() {
    write_trace
    start 80x24 trace
    type_text $'\e[<0;27;3M'
    type_text $'\e[<32;36;3M'
    await 'release to select 100 ms'
    local column moves=
    for column in {37..56}; do
        moves+=$'\e'"[<32;$column;3M"
    done
    type_text "$moves"$'\e[<0;56;3m'
    await 'range 100ms..400ms'
    quit
}

test_samples_join_into_boxes_and_zoom_down_to_one() {
    write_samples
    start_in_ascii --view timeline samples
    await_cells 6 "$(cells 30 '#' 20 ' ' 13 '#')"
    await 'work for 130 ms from 500ms'
    press H
    await 'start for 200 ms from 0'
    press l
    await 'work for 100 ms from 200ms'
    press l
    await 'No samples for 200 ms from 300ms'
    enter : 'time 210ms..220ms'
    await 'cpu-clock 10.0 ms'
    await "$(cells 63 '#')"
    quit
}

test_a_pinned_range_is_scaled_to_the_length_of_the_next() {
    write_samples
    start 120x24 --view flat --time ..200ms samples
    press b
    await 'cpu-clock 200 ms -> 200 ms  normalize none'
    enter : 'time 200ms..300ms'
    await 'cpu-clock 100 ms -> 100 ms  normalize 0.5'
    await 'OLD scaled to the length of NEW'
    enter P view.txt
    await '--time 200ms..300ms --old-time ..200ms'
    grep -qF -- '--normalize 0.5' view.txt
    enter : 'normalize none'
    press -
    await 'cpu-clock 200 ms -> 150 ms  normalize none'
    enter : 'normalize total'
    press b
    await 'cpu-clock 150 ms  range 150ms..350ms'
    quit
}

test_labels_filter_group_and_compare() {
    write_samples
    start 120x24 samples
    press 6
    await 'cpu = 1'
    press g x
    await 'cpu-clock 140 ms  label cpu!=0'
    press u g Enter
    await 'cpu-clock 300 ms  label cpu=0'
    press b g j Enter
    await 'cpu-clock 300 ms -> 140 ms'
    press U g B
    await 'group-by cpu'
    await '[1 Top-down]'
    press 5
    await '1 of 2'
    quit
}

test_a_label_chosen_after_pinning_leaves_old_alone() {
    write_samples
    start 120x24 --view labels samples
    press b g j Enter
    await 'cpu-clock 440 ms -> 140 ms'
    quit
}

# The thread has no sample on the CPU, and so no row in the other views.
test_a_wait_is_shown_with_its_stack() {
    start 120x24 "$data/jfr/jdk17-default.jfr.gz"
    press 5 End
    await 'off the CPU'
    await 'readFully > java.net.Socket'
    quit
}

test_the_busiest_of_many_threads_come_first() {
    local tid
    for tid in {1..2000}; do
        thread "$tid" "t$tid."
        call "$tid" job 0 $((tid == 1234 ? 630 : tid == 77 ? 1 : 10))
    done | as_trace
    start 80x24 --view timeline trace
    await '1 of 2000'
    await 'job for 630 ms'
    press G
    await '2000 of 2000'
    await '►t77.'
    quit
}

test_names_stay_text() {
    { thread 1 'a\u001b[2Jb' && call 1 'c\u001b]0;d' 0 630; } | as_trace
    start 120x24 --view timeline trace
    await '►a\x1b[2Jb'
    await 'c\x1b]0;d for 630 ms'
    quit
}

test_a_profile_without_times_says_which_have_them() {
    write_small
    start 80x24 small
    await_gone Timeline
    press 5
    await 'this profile has no timestamps; perf, JFR'
    quit
}

run_tests
