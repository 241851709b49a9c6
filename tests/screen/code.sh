#!/usr/bin/env bash
# The source pane, granularity and further columns.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

write_graph() {
    printf 'f1\nf2\ng1\n' >a.c
    echo inlined >a.h
    printf '%s\n' 'events: Ir Misses' 'ob=app' 'fl=a.c' 'fn=f' '1 45 9' 'fi=a.h' '1 50' 'fe=a.c' \
        'cfn=g' 'calls=1 3' '2 5 1' 'fn=g' '3 5 1' >graph
}

test_source_reaches_inlined_files_and_callees_and_comes_back() {
    write_graph
    start 80x24 --view flat graph
    press v
    await 'f in a.c'
    await_rows '45 45.0 45 1 f1|5 5.0 2> f2|( 5 5.0 5) 3 g1'
    press Tab
    await_rows '50 50.0 50 1 inlined'
    press Tab ']' Enter
    await 'g in a.c'
    press Escape
    await 'f in a.c'
    await 'Calls g'
    enter P lines.json
    await "--list '^f$'"
    expect_equal "$(jq -c '[.rows[].self] | add' lines.json)" 95
    press q
    quit
}

test_one_key_goes_through_the_granularities_that_the_profile_has() {
    write_graph
    start 80x24 --view flat graph
    press L
    await 'by module'
    press L
    await 'by file'
    press L
    await f:1
    press u u u
    await_gone 'by '
    quit
}

test_hiding_a_library_takes_the_package_of_java() {
    echo 'app.Main.run;java.util.Map.get;java.util.Map.hash;java.lang.String.at 5' >java
    start 80x24 java
    press k M
    await_names 'app.Main.run|java.lang.String.at'
    quit
}

test_a_ratio_is_chosen_from_a_menu() {
    write_graph
    start 100x24 --view flat graph
    press + j j Enter
    await 10.56
    quit
}

test_details_list_the_runs_of_a_row() {
    local run
    for run in 0 1 2; do
        printf 'main;a %d\nmain;b 500\n' $((100 + run)) >old$run
        printf 'main;a %d\nmain;b 500\n' $((300 + run)) >new$run
    done
    start 100x40 --diff old0 old1 old2 --vs new0 new1 new2
    await_selected 'main > a'
    press i
    await 'old runs'
    await 302
    press q
    quit
}

test_a_jump_is_followed_among_the_instructions() {
    start 80x24 --symfs "$data/perf-data/symfs" --focus '^grind$' --view flat "$data/perf-data/pie.data"
    press A
    await '1292> '
    press Enter
    await 'Esc back'
    await_gone '1292> '
    press Escape
    await '1292> '
    press q
    quit
}

test_the_strip_and_the_timeline_follow_the_granularity() {
    start 100x24 --symfs "$data/perf-data/symfs" --view flat "$data/perf-data/pie.data"
    press L
    await 'by module'
    press 5
    await '/tmp/app/mill for'
    quit
}

run_tests
