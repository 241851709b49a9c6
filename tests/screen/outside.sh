#!/usr/bin/env bash
# What reaches beyond the screen: source, the editor, the clipboard, files and reloading.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

# Line 3 calls its own function, so it is twice on one stack.
write_source() {
    mkdir -p checkout/src
    printf 'def walk():\n\twork()\n\twalk()\n' >checkout/src/a.py
    local at='walk (/build/src/a.py'
    printf '%s\n' "$at:3);$at:3);$at:2) 6" "$at:2) 3" "$at:3) 1" >sites
}

test_source_counts_recursion_once_and_is_found_by_folder() {
    write_source
    start 80x24 sites
    press v
    await 'cannot find /build/src/a.py'
    press q
    enter : 'source-dir checkout'
    press v
    await_rows '1 def walk():|9 90.0 9 2 work()|7 70.0 1 3> walk()'
    press q
    await Function
    quit
}

test_source_follows_the_zoom() {
    printf 'one\ntwo\n' >a.py
    printf '%s\n' 'main (m.py:1);left (m.py:5);f (a.py:1) 4' 'main (m.py:2);left (m.py:6);f (a.py:2) 2' \
        'main (m.py:3);right (m.py:9);f (a.py:2) 3' 'left (m.py:5);f (a.py:1) 1' >sites
    start 80x24 sites
    press k z j v
    await_rows '4 40.0 4 1 one|2 20.0 2 2 two'
    start 80x24 --no-dedup --zoom 'left#2' sites
    press v
    await_rows '1 one|2 20.0 2 2 two'
    quit
}

test_source_is_found_by_its_url() {
    echo 'work()' >'my app.js'
    echo "f (file://$PWD/my%20app.js:1) 2" >sites
    start 80x24 sites
    press v
    await_rows '2 100.0 2 1 work()'
    quit
}

test_source_says_what_has_no_line() {
    echo 'work()' >a.py
    printf 'f (a.py:1) 2\nf (a.py:0) 5\n' >sites
    start 80x24 sites
    press v
    await_rows '2 28.6 2 1 work()|5 71.4 5 [no line]'
    quit
}

test_source_is_read_from_regular_files_only() {
    mkfifo pipe.py
    echo 'f (pipe.py:1) 1' >sites
    start 80x24 sites
    press v
    await 'cannot find pipe.py'
    quit
}

edited() { cat edited 2>/dev/null; }

test_the_editor_gets_the_line_and_the_path_as_they_are() {
    # shellcheck disable=SC2016  # the name is meant to look like a command
    local name='a$HOME `b`.py'
    printf '1\n2\n3\n' >"$name"
    printf '%s\n' "f ($name:2) 5" "f ($name:3) 1" >sites
    printf 'printf "%%s|" "$@" >edited\n' >editor
    before='EDITOR=false VISUAL="sh editor -x"' start 80x24 sites
    press e
    eventually gives edited "-x|+2|$(pwd -P)/$name|"
    await '? help'
    press v ']' e
    eventually gives edited "-x|+3|$(pwd -P)/$name|"
    await '? help'
    press g H e
    eventually gives edited "-x|+2|$(pwd -P)/$name|"
    await '? help'
    quit
}

test_interrupting_the_editor_leaves_the_screen_running() {
    echo 'work()' >a.py
    echo 'f (a.py:1) 1' >sites
    # shellcheck disable=SC2016  # for the editor's shell
    echo 'kill -s INT "$(cat pid)"; kill -s QUIT "$(cat pid)"; exit 1' >editor
    before='VISUAL="sh editor"' start 80x24 sites
    press e
    await "the editor 'sh editor' failed"
    quit
}

clipboard() { terminal show-buffer 2>/dev/null; }

test_copying_the_stack() {
    write_small
    start 80x24 small
    terminal set-option -s set-clipboard on
    press y
    eventually gives clipboard $'main\nparse\nlex'
    press k y
    eventually gives clipboard $'main\nparse'
    quit
}

# Runs the command that ends the file, and expects the rest of the file from it.
expect_reproduced() {
    PATH=${NCPROF%/*}:$PATH bash -c "$(tail -n 1 "$1")" >out
    head -n -2 "$1" | expect_out
}

test_writing_gives_a_command_for_the_same_rows() {
    write_small
    printf 'main;draw;big 1000\nmain;draw;tiny 1\n' >>small
    echo 'thresholds: {time: 1ms}' >.ncprof.yaml
    start 80x24 small
    enter "\\" '!alloc'
    press k z
    enter P view.txt
    await 'wrote view.txt: ncprof --print'
    expect_in view.txt tiny
    expect_not_in view.txt parse
    expect_reproduced view.txt
    press c
    enter P callers.txt
    await 'wrote callers.txt'
    expect_in callers.txt '-> tiny'
    expect_reproduced callers.txt
    press 4
    enter P flame.svg
    await 'wrote flame.svg'
    expect_in flame.svg '<svg'
    quit
    await 'wrote view.txt: ncprof --print'
}

test_writing_gives_the_bytes_of_its_command_in_every_format() {
    write_source
    start 80x24 sites
    for extension in pprof json csv folded svg; do
        enter P "screen.$extension"
        await "wrote screen.$extension"
        "$NCPROF" --percent-threshold 0 -o "printed.$extension" sites
        cmp "screen.$extension" "printed.$extension"
    done
    quit
}

test_the_screen_shows_the_rows_that_are_printed() {
    local file
    for file in "$data"/pitfalls/{identity/anon-old.cpuprofile,traces/tied-ends.json,perf/dsoff.txt} \
        "$data"/pitfalls/{call-graphs/clone.cg,pprof/drop.pb.gz}; do
        start 160x24 --view flat "$file"
        await_rows "$("$NCPROF" --print --view flat "$file" | tail -n +4 | join_lines)"
    done
    quit
}

test_writing_never_replaces_silently() {
    write_small
    echo precious >kept.json
    start 80x24 small
    enter P kept.json
    await 'replace it?'
    press n
    await 'write to: kept.json'
    expect_in kept.json precious
    press Enter y
    await 'wrote kept.json'
    expect_in kept.json '"function": "lex"'
    enter P small
    press y
    await 'one of the inputs'
    expect_in small 'main;idle 5'
    quit
}

test_reloading_keeps_the_place_and_survives_failure() {
    write_small
    start 80x24 small
    press E G k
    await_selected 'main > draw > alloc'
    printf 'other 1\nmain;draw;alloc 70\nmain;parse;lex 29\n' >small
    press R
    await_names 'main|draw|alloc|parse|lex|other'
    press C-l
    await_selected 'main > draw > alloc'
    rm small
    press R
    await 'small: No such file'
    await_names 'main|draw|alloc|parse|lex|other'
    quit
}

test_reloading_keeps_to_the_same_one_of_namesakes() {
    printf '%s\n' 'one (m.py:1);init (a.py:1) 1' 'two (m.py:2);init (b.py:1) 4' >sites
    start 80x24 sites
    press c
    await_selected 'init < two'
    echo 'two (m.py:2);init (b.py:1) 5' >>sites
    press R
    await 'samples 10'
    press C-l
    await_selected 'init < two'
    quit
}

test_a_printed_table_without_room_for_calls_has_them_in_the_name() {
    printf '%s\n' 'events: Ir' fn=f '1 2' cfn=parse_all_the_rows_of_a_file 'calls=7 1' '1 900' \
        fn=parse_all_the_rows_of_a_file '1 900' >graph
    # shellcheck disable=SC2016  # for the shell in the terminal
    start_shell 50x10 '"$NCPROF" --print graph; exec cat'
    await ' (7 times)'
    await_gone Calls
}

run_tests
