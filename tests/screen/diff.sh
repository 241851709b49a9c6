#!/usr/bin/env bash
# A diff in every view.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

write_pair() {
    printf 'm;a 4\nm;old 2\n' >old
    printf 'm;a 12\nm;fresh 1\n' >new
}

test_every_view_shows_old_new_and_delta() {
    write_pair
    start 80x24 --diff old new
    await_rows '6 13 +7 +117% m|4 12 +8 +200% a|2 0 -2 gone old|0 1 +1 new fresh'
    await_selected 'm > a'
    press 3
    await_rows '4 12 +8 +200% a|2 0 -2 gone old|0 1 +1 new fresh|0 0 0 m'
    press 2 l
    await_rows '4 12 +8 +200% a|4 12 +8 +200% m|2 0 -2 gone old|0 1 +1 new fresh'
    press c
    await_names 'a|m|Callees|a'
    press 4 g
    eventually shows_styled '48;5;203m.a.*48;5;33m.old'
    quit
}

test_a_flame_graph_without_colour_has_signs() {
    printf 'outer_scope::inner_scope::grew 1\nshrank 5\n' >old
    printf 'outer_scope::inner_scope::grew 3\nshrank 1\n' >new
    start 60x24 --color never --view flame --diff old new
    await '+inner_scope::grew'
    await '-shrank'
    quit
}

test_the_worst_regression_is_found_under_a_parent_that_shrank() {
    printf 'm;p;won 50\nm;p;lost 10\nm;q 10\n' >old
    printf 'm;p;won 5\nm;p;lost 40\nm;q 15\n' >new
    start 80x24 --diff old new
    press C H
    await_selected 'm > p > lost'
    press 3 g H
    await_selected lost
    start 80x24 --diff old old
    press H
    await 'nothing here has grown'
    quit
}

test_scaling_by_total_and_by_the_selected_function() {
    printf 'm;same 10\nm;slow 10\n' >old
    printf 'm;same 20\nm;slow 60\n' >new
    start 100x24 --view flat --diff old new
    press D j Enter
    await 'normalize total (old x4)'
    enter / same
    press D G Enter
    await 'normalize anchor:^same$ (old x2)'
    await '20       60       +40   +200%'
    start 80x24 new
    press D
    await 'only a diff'
    quit
}

test_noise_is_marked_and_dimmed() {
    samples() { for ((i = 0; i < $2; i++)); do printf 'app 1 1.000000: 1 cycles:\n\t 401100 %s (app)\n\n' "$1"; done; }
    { samples steady 100 && samples slow 10; } >old
    { samples steady 104 && samples slow 60; } >new
    start 80x24 --diff old new
    await_rows '10 60 +50 +500% slow app|100 104 +4 ~+4.0% steady app'
    eventually shows_styled $'\e''\[2m~\+4.0%'
    quit
}

run_tests
