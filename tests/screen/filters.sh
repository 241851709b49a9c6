#!/usr/bin/env bash
# Live filters, thresholds, undo, and options by name.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_regex_filter_with_undo_and_redo() {
    write_small
    start 80x24 small
    enter "\\" ALLOC
    await "focus 'ALLOC' matches nothing"
    await 'The filters leave nothing here'
    press u
    enter "\\" alloc
    await_rows '15 15.0 0 main|10 10.0 0 draw|5 5.0 0 parse|* 5 5.0 5 alloc'
    press %
    await '10  66.7'
    enter "\\" '!draw'
    await_names 'main|parse|alloc'
    press u
    await 'samples 15 of 100'
    press C-r
    await 'samples 5 of 100'
    press C-r
    await 'nothing to redo'
    press U
    await 'samples 100  dedup'
    type_text '\a['
    await 'at offset 2'
    quit
}

test_filters_on_the_selected_function() {
    write_small
    start 80x24 --view flat small
    local case
    for case in 'f:lex|parse|alloc' 'x:draw|alloc|idle|main' 'p:parse|draw|alloc|idle|main' \
        'm:lex|draw|alloc|main|idle'; do
        enter / parse
        press "${case%:*}"
        await '^parse$'
        await_names "${case#*:}"
        press u
    done
    press M
    await 'no module, package or file'
    quit
}

test_a_filter_spares_namesakes() {
    printf '%s\n' 'init (a.py:1) 8' 'init (b.py:1) 4' $'\xffone 2' $'\xfftwo 1' >sites
    start 80x24 sites
    press x
    await 'samples 7 of 15'
    await 'ignore ^init$@a\.py'
    press G x
    await 'samples 6 of 15'
    quit
}

test_the_selection_survives_filters() {
    write_small
    start 80x24 small
    press j
    enter : 'hide parse'
    await_selected 'main > alloc'
    press u
    await_selected 'main > parse > alloc'
    press x
    await_selected 'main > parse'
    quit
}

test_the_selection_keeps_to_its_line() {
    printf '%s\n' 'f (a.py:5) 4' 'f (a.py:6) 2' 'g (a.py:9) 1' >sites
    start 80x24 --no-dedup sites
    press j
    enter : 'ignore ^g$'
    await 'samples 6 of 7'
    press i
    await 'where         a.py:6'
    quit
}

test_undo_returns_to_the_place_before() {
    write_small
    start 80x24 small
    press E G k x
    await_selected 'main > draw'
    press u
    await_selected 'main > draw > alloc'
    press 3 x
    await_selected parse
    press u
    await_selected alloc
    quit
}

test_dedup_merges_and_splits_lines() {
    printf 'main (a.py:1);f (a.py:5) 3\nmain (a.py:1);f (a.py:6) 1\n' >sites
    start 80x24 sites
    await_rows '4 100.0 0 main a.py|* 4 100.0 4 f a.py'
    press d
    await_rows '4 100.0 0 main a.py:1|* 3 75.0 3 f a.py:5|* 1 25.0 1 f a.py:6'
    press d
    await_rows '4 100.0 0 main a.py|* 4 100.0 4 f a.py'
    quit
}

test_recursion() {
    echo 'a;b;b;c;b;d 1' >recursive
    start 80x24 recursive
    local expected
    for expected in 'a > b > c > b > d' 'a > b > d' 'a > b > b > c > b > d'; do
        press r
        await_selected "$expected"
    done
    quit
}

test_thresholds() {
    write_small
    echo 'thresholds: {time: 35ms}' >.ncprof.yaml
    start 80x24 small
    await 'time>=35ms (inactive: no time'
    enter t 2ms
    await 'needs a metric that is a time'
    press C-u Enter
    enter T 36
    await '2 rows below the thresholds'
    start 80x24 --period 1ms small
    await_names 'main|parse|lex|thresholds|draw|thresholds'
    enter t 50%
    await_names 'main|parse|thresholds|thresholds'
    enter t 10ms
    await_names 'main|parse|lex|thresholds|draw|thresholds'
    enter t ''
    await_names 'main|parse|lex|alloc|draw|idle'
    quit
}

test_options_by_name_with_completion() {
    write_small
    start 80x24 small
    press : v Tab f Tab
    await 'flat  flame'
    press t Enter
    await '[3 Flat]'
    enter : --top=2
    await_names 'lex|draw|rows'
    enter : no-dedup
    await 'no dedup'
    enter : 'tpo 1'
    await 'did you mean top?'
    press C-u
    enter jobs ' 1'
    await 'only be set when ncprof starts'
    quit
}

run_tests
