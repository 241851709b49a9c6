#!/usr/bin/env bash
# --list and --disasm: source and instructions with their costs.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

expect_lines() {
    expect_json '[.rows[] | select(.total != 0) | "\(.file):\(.line) \(.self) \(.total)"] | join("|")' "$1"
}

write_walk() {
    printf 'def walk():\n\twork()\n\twalk()\n' >a.py
    printf '%s\n' 'walk (a.py:3);walk (a.py:3);walk (a.py:2) 6' 'walk (a.py:2) 3' 'walk (a.py:3) 1' >sites
}

test_a_stack_counts_once_on_a_line_in_every_format() {
    write_walk
    ok --list walk --format json sites
    expect_lines 'a.py:2 9 9|a.py:3 1 7'
    expect_json '[.rows[].text]' '["def walk():","\twork()","\twalk()"]'
    ok --list walk --format csv sites
    expect_in out 'function,file,line,self,total,text'
    expect_in out 'walk,a.py,3,1,7,'
    ok --list walk sites
    expect_in out '3      walk()'
}

test_callgrind_lines_follow_inlined_files_and_relative_positions() {
    printf '%s\n' 'positions: instr line' 'events: Ir' 'fl=a.c' 'fn=f' '0x10 5 20' '+2 +2 3' 'fi=a.h' \
        '+4 40 5' 'fe=a.c' '+1 -33 1' 'cfn=g' 'calls=1 0x90 20' '* * 70' 'fn=g' '0x90 20 70' >graph
    ok --list '^f$' --format json graph
    expect_lines 'a.c:5 20 20|a.c:7 4 74|a.h:40 5 5'
}

test_xdebug_gives_the_lines_of_calls() {
    printf '%s\n' 'version: 1' 'creator: xdebug 3.2.0 (PHP 8.2)' 'events: Time_(10ns)' \
        'fl=a.php' 'fn=f' '2 3' 'fl=a.php' 'fn=f' '2 4' 'fl=a.php' 'fn={main}' '1 1' \
        'cfl=a.php' 'cfn=f' 'calls=1 0 0' '8 3' 'cfl=a.php' 'cfn=f' 'calls=1 0 0' '9 4' 'summary: 8' >php
    ok --list main --format json php
    expect_lines 'a.php:1 10 10|a.php:8 0 30|a.php:9 0 40'
    expect_costs 'f 70 70|{main} 10 80' php
}

test_the_own_file_comes_before_the_standard_library() {
    local header='app 1 1.0: 1 cycles:'
    printf '%s\n\t10 run+0x10 (/app)\n  /usr/include/c++/12/bits/stl_map.h:511\n\n' "$header" >script
    printf '%s\n\t90 run+0x90 (/app)\n  /src/run.cpp:7\n\n' "$header" >>script
    ok --list run --format json script
    expect_lines '/src/run.cpp:7 1 1|/usr/include/c++/12/bits/stl_map.h:511 1 1'
}

test_a_diff_has_both_sides() {
    write_walk
    echo 'walk (a.py:2) 4' >old
    ok --list walk --format json --diff old sites
    expect_json '[.rows[] | [.line, .old_self, .self]]' '[[1,0,0],[2,4,9],[3,0,1]]'
}

test_source_is_printed_only_from_where_the_user_has_pointed() {
    mkdir outside work
    echo SECRET >outside/a.py
    ln -s ../outside/a.py work/link.py
    printf '%s\n' "f ($PWD/outside/a.py:1) 1" 'g (../outside/a.py:1) 1' 'h (link.py:1) 1' >work/sites
    cd work || return
    echo 'source-dir: ../outside' >.ncprof.yaml
    ok --list . sites
    expect_not_in out SECRET
    expect_in out 'outside the working folder'
    ok --list . --format json --source-dir ../outside sites
    expect_json '[.rows[].text]' '["SECRET","SECRET","SECRET"]'
}

test_source_stays_text_and_a_newer_file_is_marked() {
    write_walk
    printf 'a\n\033[2J\nb\n' >a.py
    touch -d '1 hour ago' sites
    ok --list walk sites
    expect_in out '\x1b[2J'
    expect_in out 'a.py is newer than the profile'
}

disassemble() {
    run --format json --metric samples --symfs "$data/perf-data/symfs" "${@:3}" --disasm "$2" \
        "$data/perf-data/$1"
}

# The counts are those of the addresses that perf script prints; grind starts at 0x1279.
test_instructions_have_the_samples_of_their_addresses() {
    disassemble pie.data '^grind$'
    expect_json '[.rows[] | select(.self > 10) | [.address - 4729, .self, .text[:2]]]' \
        '[[38,19,"cm"],[43,25,"jg"]]'
    expect_json '[.rows[0].text, .rows[-1].text]' '["push   %rbp","ret"]'
}

test_instructions_add_up_to_their_function_with_what_was_inlined() {
    local rows
    disassemble dwarf-inline-zstd.data '^(shake|nest|clean_grain|gear_turn|main)$'
    rows=$(jq -c '.rows | group_by(.function) | map([.[0].function, (map(.self) | add)])' out)
    ok --format json --view flat --metric samples --no-inline --symfs "$data/perf-data/symfs" \
        "$data/perf-data/dwarf-inline-zstd.data"
    expect_json "[${rows}[] as [\$name, \$self] | .rows[] | select(.function == \$name) | .self - \$self] | unique" '[0]'
}

test_a_missing_or_unfit_objdump_is_named() {
    disassemble pie.data '^grind$' --objdump no-such-objdump
    expect_status 2
    expect_in err 'cannot run no-such-objdump'
    printf '#!/bin/sh\necho "objdump: can'\''t use supplied machine aarch64" >&2\nexit 1\n' >narrow
    chmod +x narrow
    disassemble aarch64-fp.data '^squeeze$' --objdump ./narrow
    expect_status 2
    expect_in err 'does not know aarch64'
}

test_refusals() {
    write_walk
    refuses 'matches no function' --list nothing sites
    refuses 'not as svg' --list walk --format svg sites
    refuses 'no addresses' --disasm walk sites
    echo 'objdump: ./evil' >.ncprof.yaml
    refuses 'must not run programs' --disasm walk sites
}

test_text_marks_the_hottest_row() {
    write_walk
    ok --list walk sites
    expect_equal "$(awk '/^\*/ { print $NF }' out)" 'work()'
    disassemble pie.data '^grind$' --format text
    expect_equal "$(awk '/^\*/ { print $4, $5 }' out)" '25 12a4'
}

run_tests
