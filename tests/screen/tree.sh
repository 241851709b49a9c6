#!/usr/bin/env bash
# The top-down tree: its look, moving, opening, searching, sorting and names.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_it_opens_on_a_row_that_matters() {
    { echo 'main;spread;first;leaf 2' && seq -f 'main;spread;f%g 1' 998; } >thin
    start 80x24 thin
    await_selected 'main > spread'
    press H
    await_selected 'main > spread > first > leaf'
    quit
}

test_it_opens_on_the_hot_path() {
    write_small
    start 80x12 small
    await_screen <<'END'
 small  samples 100  dedup
 [1 Top-down] 2 Bottom-up  3 Flat  4 Flame
    Total▾    %             Self  Function
      100 100.0 ███████        0  ▾ main
       60  60.0 ████▎         10  ├▾ parse
*      45  45.0 ███▏          45  │├─ lex
*       5   5.0 ▍              5  │└─ alloc
*      35  35.0 ██▌           25  ├▸ draw
*       5   5.0 ▍              5  └─ idle

 main > parse > lex
 / search  \ filter  H hot path  c callers  t threshold  s sort  ? help  q quit
END
    press q
    expect_exit 0
}

test_moving_and_paging() {
    for i in {10..99}; do echo "f$i $((200 - i))"; done >many
    start 80x15 many # ten lines of rows
    local step
    for step in j:f11 Down:f12 k:f11 Up:f10 NPage:f19 C-f:f28 PPage:f19 C-d:f24 C-u:f19 C-b:f10 \
        G:f99 j:f99 g:f10 k:f10 End:f99 Home:f10; do
        press "${step%:*}"
        await_selected "${step#*:}"
    done
    press j j j j j j j j
    await_names 'f11|f12|f13|f14|f15|f16|f17|f18|f19|f20'
    quit
}

test_opening_and_closing() {
    write_small
    start 80x24 small
    press h
    await_selected 'main > parse'
    press Left
    await_names 'main|parse|draw|idle'
    press ']' l
    await_names 'main|parse|draw|alloc|idle'
    press Right
    await_selected 'main > draw > alloc'
    press h '[' Enter
    await_names 'main|parse|lex|alloc|draw|alloc|idle'
    press Space
    await_names 'main|parse|draw|alloc|idle'
    press C
    await_names main
    press '*'
    await_names 'main|parse|lex|alloc|draw|alloc|idle'
    press '*'
    await_names main
    press H
    await_names 'main|parse|lex|alloc|draw|idle'
    await_selected 'main > parse > lex'
    press E
    await_names 'main|parse|lex|alloc|draw|alloc|idle'
    quit
}

test_search_opens_closed_rows_and_counts() {
    write_small
    start 80x24 small
    press C
    type_text /allo
    await '/allo 2 matches, 15.0%'
    await_names 'main|parse|lex|alloc|draw|idle'
    press Escape
    await_names main
    enter / alloc
    await_selected 'main > parse > alloc'
    press n
    await_selected 'main > draw > alloc'
    press n
    await_selected 'main > parse > alloc'
    press N
    await_selected 'main > draw > alloc'
    press Escape
    await_gone matches
    quit
}

test_search_case_errors_editing_and_history() {
    printf 'main;Parse 3\nmain;parse 1\n' >cased
    start 80x24 cased
    enter / parse
    await '2 matches, 100.0%'
    enter / Parse
    await '1 match, 75.0%'
    enter / 'pa('
    await 'at offset 3'
    press BSpace Home x End C-a DC Right Right r s e z Left C-k Enter
    await '/parse 2 matches'
    press / Up Up Up Down Enter
    await '/Parse 1 match'
    press / a Space b C-w C-u z Enter
    await '/z no match'
    quit
}

test_search_shows_what_thresholds_hide() {
    write_small
    start 80x24 --percent-threshold 20 small
    await_gone idle
    enter / idle
    await_selected 'main > idle'
    quit
}

test_sorting_keeps_the_selection() {
    write_small
    start 80x24 small
    press s
    await_names 'main|draw|parse|lex|alloc|idle'
    press s
    await_names 'main|draw|idle|parse|alloc|lex'
    press I
    await_names 'main|parse|lex|alloc|idle|draw'
    press C-l
    await_selected 'main > parse > lex'
    quit
}

test_depth_and_top_apply() {
    write_small
    start 80x24 --depth 2 --top 2 small
    press E
    await_rows '100 100.0 0 main|60 60.0 10 parse|* 35 35.0 25 draw|5 5.0 1 more row'
    quit
}

test_names_shorten_show_whole_and_scroll() {
    echo 'std::vector<Row, std::allocator<Row> >::insert(Row const&, unsigned long, bool) 1' >long
    start 80x24 long
    await_rows '* 1 100.0 1 std::vector<Row,…>::insert(…)'
    press w
    await_rows '* 1 100.0 1 std::vector<Row, std::allocator<Row> >::inse'
    press '>' '>' '>'
    await_rows '* 1 100.0 1 ow const&, unsigned long, bool)'
    press '<'
    await_rows '* 1 100.0 1 Row> >::insert(Row const&, unsigned long, bo'
    quit
}

test_odd_names_keep_the_columns() {
    printf '日本語 (a.py:1) 4\ne\xcc\x81 (a.py:2) 3\nbad\xff (a.py:3) 2\n\033[2J (a.py:4) 1\n' >odd
    start 80x24 odd
    await '  日本語                        a.py'
    await $'  e\xcc\x81                             a.py'
    await '  bad\xff                       a.py'
    await '  \x1b[2J                       a.py'
    quit
}

test_a_very_deep_stack_stays_readable() {
    awk 'BEGIN { for (i = 0; i < 100000; i++) printf "f%d;", i; print "leaf 1" }' >deep
    start 80x24 deep
    await '└─ leaf'
    await 'from level 999'
    press 4
    await '►leaf'
    press 1 g
    await ' ▾ f0'
    quit
}

# A slow link delivers clicks in bunches, which may start or end between a press and its release.
test_clicks_that_arrive_together_all_count_in_order() {
    write_small
    start 80x12 small
    local press=$'\e[<0;50;8M' release=$'\e[<0;50;8m' title=$'\e[<0;30;3M\e[<0;30;3m'
    type_text "$press$release$press"
    await_names 'main|parse|lex|alloc|draw|alloc|idle'
    type_text "$release$title"
    await 'sorted by self'
    type_text $'\e[<0;30;2M'
    await '[3 Flat]'
    type_text $'\e[<0;30;2m'
    type_text $'\e[<0;5;2M\e[<0;5;2m\e[<0;17;2M\e[<0;17;2mj'
    await '[2 Bottom-up]'
    type_text $'\e[<0;30;2M\e[<0;30;2mI'
    await '[3 Flat]'
    await 'Self▴'
    quit
}

test_mouse() {
    write_small
    start 80x12 small
    mouse 0 50 8
    await_selected 'main > draw'
    mouse 0 50 8
    await_names 'main|parse|lex|alloc|draw|alloc|idle'
    mouse 0 36 5 # the arrow of parse
    await_names 'main|parse|draw|alloc|idle'
    mouse 65 50 5
    await_selected 'main > idle'
    mouse 64 50 5
    await_selected 'main > parse'
    mouse 0 30 3 # the title Self
    await_names 'main|draw|alloc|parse|idle'
    mouse 0 30 2
    await '[3 Flat]'
    quit
}

test_help_lists_the_keys_in_force() {
    write_small
    echo 'keys: {down: [J, F5], quit: [q, Ctrl-C], first: j}' >.ncprof.yaml
    start 80x24 small
    press '?'
    await 'J F5             select the next row'
    press G
    await 'chance could explain'
    press '?' F5
    await_selected 'main > parse > alloc'
    press j
    await_selected main
    press C-c
    expect_exit 0
}

test_bad_keys_and_colours_are_refused() {
    local case
    for case in "keys: {dwn: j}|did you mean 'down'" 'keys: {up: Ctrl-Up}|1:12: up: expected one' \
        'keys: {up: x, down: x}|already bound to up' "colors: {hot: rde}|did you mean 'red'" \
        'colors: {hot: 256}|0 to 255'; do
        echo "${case%|*}" >bad.yaml
        refuses "${case#*|}" --config bad.yaml --dump-config
    done
}

test_it_opens_on_the_hot_spots_of_a_recursive_program() {
    local stack=main\;walk
    for _ in {1..40}; do
        stack+=\;walk
        echo "$stack 1"
    done >recursive
    printf '%s\n' 'main;read;tokenize 22' 'main;compile;parse 21' >>recursive
    start 80x24 recursive
    await_selected 'main > read > tokenize'
    await_names 'main|walk|read|tokenize|compile|parse'
    press 3
    await_selected walk
    press 1 G 3
    await_selected parse
    quit
}

test_a_small_hot_spot_does_not_hide_the_bulk_of_the_cost() {
    { echo 'collector 10' && seq -f 'main;check;f%g 1' 50 && seq -f 'main;bind;f%g 1' 40; } >wide
    start 80x24 wide
    await 'collector has the most self cost, 10.0%'
    press k j
    await_selected 'main > check'
    quit
}

test_places_keep_their_column() {
    printf '%s\n' 'a (one.py:1) 2' 'a_name_of_middling_size (a_file_with_a_long_name.py:1) 1' >places
    start 80x24 --view flat places
    await 'a                         one.py'
    await 'a_name_of_middling_size   …_long_name.py'
    quit
}

test_places_give_way_to_remarks() {
    start 80x13 "$data/traceprof/recurse-nodedup.txt"
    await 'fib (12 times) (cut to fit)'
    quit
}

test_a_column_has_one_way_to_write_large_counts() {
    printf 'a 1200000\nb 588053\n' >large
    start 80x24 large
    await_rows '* 1.20 M 67.1 1.20 M a|* 588 k 32.9 588 k b'
    quit
}

test_rows_without_the_metric_are_left_out() {
    printf '%s\n' 'events: Ir Misses' 'fn=a' '1 5 1' 'fn=b' '1 4' >flat
    start 80x24 --metric Misses flat
    await_names a
    quit
}

run_tests
