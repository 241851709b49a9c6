#!/usr/bin/env bash
# Opening, comparing and reading again from the screen, saving settings, and the runtimes' headers.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_another_file_is_opened_compared_and_undone() {
    echo 'main;parse 30' >earlier
    echo 'main;parse 40' >later
    start 80x24 later
    press V
    type_text ear
    press Tab Enter
    await 'earlier -> later  samples 30 -> 40'
    enter O missing
    await 'No such file'
    press C-u
    type_text earlier
    press Enter
    await 'earlier  samples 30'
    press u u
    await 'later  samples 40'
    quit
}

test_two_files_are_plainly_added_up() {
    echo 'a 1' >old
    echo 'a 2' >new
    start 80x24 old new
    await 'old + new, added up'
    await '--diff OLD NEW compares them'
    quit
}

test_an_option_of_the_loader_reads_the_file_again() {
    echo 'a 3' >counts
    start 80x24 counts
    enter : 'period 10ms'
    await 'time 30.0 ms'
    press u
    await 'samples 3'
    quit
}

test_saved_settings_apply_to_the_next_run() {
    write_small
    start 80x24 small
    enter : 'hide ^lex$'
    press 3 W
    await 'save settings to [.ncprof.yaml]:'
    press Enter
    await 'saved the settings'
    quit
    ok --format json small
    expect_json '[.view, any(.rows[]; .function == "lex")]' '["flat",false]'
}

test_the_first_page_of_help_names_diffs_and_the_configuration() {
    write_small
    start 80x24 small
    press '?'
    await --diff
    await config.yaml
    press q
    quit
}

test_the_runtimes_say_what_they_count() {
    start 100x24 "$data/ark/v16.ap"
    await 'type feedback updates'
    await '─ sortByRelevance'
    press c
    await 'Contained in'
    start 100x24 --view flat "$data/hhvm/shop.jit"
    await executions
    await_selected 'src/Cart.php:class#0::method#2'
    start 100x24 "$data/hermes/manyfuncs-opcodes.txt"
    await 'Call (includes callees)'
    start 120x24 --binary "$data/memprof/shop-clang19" "$data/memprof/shop-raw4.memprofraw"
    await 'left out: allocations outside the program'
    quit
}

run_tests
