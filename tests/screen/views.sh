#!/usr/bin/env bash
# The other views, callers and callees, zoom, details and menus.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_the_selection_carries_across_views() {
    write_small
    start 80x24 small
    press j 3
    await_rows '45 45.0 45 45.0 lex|25 25.0 35 35.0 draw|15 15.0 15 15.0 alloc|10 10.0 60 60.0 parse|5 5.0 5 5.0 idle|0 0.0 100 100.0 main'
    await_selected alloc
    press 1 # back to the very row, although another alloc is heavier
    await_selected 'main > parse > alloc'
    press 2 l
    await_rows '45 45.0 45 lex|25 25.0 25 draw|15 15.0 15 alloc|10 10.0 draw|5 5.0 parse|10 10.0 10 parse|5 5.0 5 idle'
    press j
    await_selected 'alloc < draw'
    press Tab Tab
    await '[4 Flame]'
    await_selected 'main > draw'
    press Tab
    await '[1 Top-down]'
    quit
}

test_callers_and_callees() {
    write_small
    start 80x16 small
    press j c
    await_names 'alloc|draw|parse|Callees|alloc'
    await '10  10.0'
    press l j
    await_selected 'alloc < draw < main'
    press k c
    await_names 'draw|main|Callees|draw|alloc'
    press Tab
    await_selected 'draw > alloc'
    press Escape
    await_names 'alloc|draw|parse|Callees|alloc'
    press q
    await_selected 'main > parse > alloc'
    press 3 Enter
    await '[Callers]'
    quit
}

test_peek_opens_on_the_heaviest_match() {
    write_small
    start 80x16 --peek 'draw|parse' small
    await_names 'parse|main|Callees|parse|lex|alloc'
    start 80x16 --peek absent small
    await "peek 'absent' matches nothing"
    quit
}

test_flame_graph() {
    write_small
    start 60x10 --view flame small
    await_screen <<'END'
 small  samples 100  dedup
  1 Top-down  2 Bottom-up  3 Flat [4 Flame]
 Total 45 (45.0%)   Self 45
▏main
▏parse                              ▏draw                ▏
►lex                       ▏        ▏alloc


 main > parse > lex
 z zoom  / search  \ filter  H hot path  ? help  q quit
END
    local step
    for step in 'l:parse > alloc' ']:parse > alloc' 'l:draw > alloc' k:draw ']:idle' '[:draw' \
        h:parse 'j:parse > lex'; do
        press "${step%:*}"
        await_selected "main > ${step#*:}"
    done
    mouse 0 40 5
    await '►draw'
    mouse 0 40 5
    await 'zoom draw'
    mouse 0 40 4
    await_gone 'zoom draw'
    enter / lex
    press g
    eventually shows_styled '48;5;220m.lex'
    quit
}

test_zoom_holds_in_every_view_and_unwinds() {
    write_small
    start 80x24 small
    press k z
    await 'samples 60 of 100'
    await_rows '60 60.0 10 parse|* 45 45.0 45 lex|* 5 5.0 5 alloc'
    press 3
    await_names 'lex|parse|alloc'
    press G z
    await_rows '* 5 5.0 5 alloc'
    await_selected 'main > parse > alloc'
    press Escape
    await_names 'parse|lex|alloc'
    press Escape
    await_names 'main|parse|lex|alloc|draw|idle'
    await_selected 'main > parse > alloc'
    quit
}

test_zoom_survives_a_filter_that_renumbers_it() {
    write_small
    start 80x24 --zoom 'alloc#2' small
    await_selected 'main > draw > alloc'
    enter "\\" '!parse'
    await_gone 'alloc#2'
    await_rows '* 10 10.0 10 alloc'
    press u
    await 'zoom alloc#2'
    quit
    refuses "has 2 rows named 'alloc'" --zoom 'alloc#3' small
}

test_calls_are_not_given_twice() {
    start 200x50 --view flat "$data/callgrind/ledger.callgrind"
    await Calls
    await_gone ' times)'
    enter : 'repeat-threshold 2'
    await ' times)'
    enter : 'metric calls'
    await_gone ' times)'
    quit
}

first_facts() { screen | grep -A3 '^ lex$' | awk '{ print $1 }' | join_lines; }

test_details_put_the_metric_in_view_first() {
    write_small
    local case
    for case in time:samples samples:time; do
        start 80x24 --period 1ms --metric "${case%:*}" small
        press i
        eventually gives first_facts "lex|${case%:*}|everywhere|${case#*:}"
    done
    quit
}

test_details() {
    write_small
    start 80x24 small
    press j i
    await 'samples       total 5 (5.00%), self 5 (5.00%)'
    await 'everywhere    total 15 (15.00%), self 15 (15.00%)'
    await 'format        folded'
    resize 80x11
    await_gone 'format '
    press Tab G
    await 'format '
    press i
    await_gone Details
    quit
}

test_details_show_the_notes_of_a_loader() {
    start 120x40 --view flat "$data/ark/v16.ap"
    press i
    await ' mode '
    quit
}

write_perf() {
    printf '%s %s 1.000000: %s %s:\n\t 401100 %s (%s)\n\t 401200 main (/bin/app)\n\n' \
        ui 1 30 cycles paint /lib/libgfx.so ui 1 20 cycles blit /lib/libgfx.so \
        io 2 50 cycles fetch /bin/app io 2 7 faults touch /bin/app >perf
}

test_metric_and_thread_menus() {
    write_perf
    start 80x24 perf
    await 'cycles 100'
    press o
    await 'merge them'
    press j Enter
    await 'threads merged'
    press o G Enter
    await 'cycles 50 of 100'
    press U a
    await ' 7  faults'
    press Escape
    await_gone faults
    enter : 'metric faults'
    await 'faults 7'
    press a g Enter
    await_gone 'faults 7'
    quit
}

test_hiding_a_module() {
    write_perf
    start 80x24 --view flat --metric cycles perf
    enter / paint
    press M
    await '50  50.0 ███▌         100 100.0  main'
    await_gone blit
    quit
}

test_a_call_graph_says_what_is_an_estimate() {
    start 80x24 "$data/callgrind/ledger.callgrind"
    await estimate
    press c
    await_gone estimate
    quit
}

run_tests
