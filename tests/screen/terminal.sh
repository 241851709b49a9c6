#!/usr/bin/env bash
# Every kind of terminal, and every way in and out.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_a_profile_from_a_pipe() {
    write_small
    before='cat small |' start 80x24
    await 'standard input  samples 100'
    press R
    await 'can be read only once'
    quit
}

test_loading_shows_progress_and_can_be_cancelled() {
    mkfifo slow
    exec 3<>slow
    echo 'a 1' >&3
    launch 80x24 slow
    await '4 B  Esc cancels'
    press Escape
    expect_exit 2
    expect_in err cancelled
}

test_cancelled_work_changes_nothing_and_loses_no_key() {
    write_small
    echo 'if [ -e stall ]; then exec sleep 600; fi; cat small' >convert
    echo 'converters: [{match: small, run: [sh, convert]}]' >slow.yaml
    start 80x24 --config slow.yaml small
    touch stall
    press R
    await 'Esc cancels'
    press j Escape
    await_selected 'main > parse > alloc'
    quit
}

test_a_load_that_fails_leaves_one_line() {
    launch 80x24 absent
    expect_exit 2
    expect_equal "$(cat err)" 'ncprof: absent: No such file or directory'
    write_small
    before=TERM=dumb launch 80x24 small
    expect_exit 2
    expect_in err "terminal of type 'dumb'"
}

test_an_incomplete_profile_stays_marked() {
    seq -f 'main;f%g 1' 20000 | gzip >whole.gz
    head -c 20000 whole.gz >cut.gz
    start 80x24 cut.gz
    await 'incomplete: cut.gz'
    press 3
    await '[3 Flat]'
    await ' INCOMPLETE  cut.gz'
    quit
}

test_signals_restore_the_terminal() {
    write_small
    local name
    for name in HUP TERM USR1 ALRM XCPU ABRT; do
        before='ulimit -c 0;' start 80x24 small
        kill -s "$name" "$(cat pid)"
        expect_exit $((128 + $(kill -l "$name")))
    done
    start 80x24 small
    press C-c
    expect_exit 130
}

has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$(cat pid)/status"; }

test_it_ends_when_the_terminal_goes_even_if_hangups_are_ignored() {
    write_small
    before="trap '' HUP;" start 80x24 small
    terminal kill-server
    eventually has_ended
}

wakings() { grep ctxt_switches "/proc/$(cat pid)/status"; }
stays_asleep() {
    local first
    first=$(wakings) && sleep 0.6 && [ "$(wakings)" = "$first" ] &&
        grep -q '^State:.S' "/proc/$(cat pid)/status"
}

test_it_sleeps_while_idle() {
    write_small
    start 80x24 small
    eventually stays_asleep
}

is_stopped() { grep -q '^State:.T' "/proc/$(cat pid)/status"; }

test_suspend_and_resume() {
    write_small
    start_shell 80x24 'exec bash --norc -i'
    # shellcheck disable=SC2016  # for the shell in the terminal
    enter '' '(echo $BASHPID >pid; exec "$NCPROF" small)'
    await '? help'
    press C-z
    await Stopped
    eventually gives terminal_state 010
    resize 200x50
    enter '' fg
    await '██████████████'
    press Down
    await_selected 'main > parse > alloc'
    press C-z
    eventually is_stopped
    await_gone '? help'
    enter '' 'kill %1'
    eventually has_ended
}

test_any_size_and_back() {
    write_small
    before='LINES=24 COLUMNS=80' start 80x24 small
    local first
    first=$(screen)
    resize 20x3
    await lex
    press c i
    resize 1x1
    press q q
    resize 200x50
    await '██████████████'
    resize 80x24
    eventually gives screen "$first"
    quit
}

test_an_unknown_key_does_nothing() {
    write_small
    start 80x24 small
    type_text $'\e[34;9x'
    press j
    await_selected 'main > parse > alloc'
    await '[1 Top-down]'
    quit
}

test_keypad_keys_do_not_quit() {
    write_small
    start 80x24 small
    type_text $'\eOq\eOs'
    press 2
    await '[2 Bottom-up]'
    quit
}

test_waiting_for_a_writer_or_for_data_can_be_cancelled() {
    mkfifo silent
    launch 80x24 silent
    await 'Esc cancels'
    press Escape
    expect_exit 2
    before="yes '' | gzip -1 |" launch 80x24
    await 'Esc cancels'
    press Escape
    expect_exit 2
}

test_plain_terminals() {
    write_small
    echo 'main;idle;é 1' >>small
    before='TERM=vt100 LC_ALL=C' start 80x24 small
    await '#######        0  v main'
    await '|`- alloc'
    press E G
    await_selected 'main > idle > ?'
    press 4
    await '|parse____'
    quit
}

test_colours() {
    write_small
    local any_color=$'\e''\[[34][0-9]'
    echo 'colors: {hot: bold green}' >.ncprof.yaml
    before=NO_COLOR=1 start 80x24 --color always small
    eventually shows_styled '32m\*'
    before=TERM=xterm start 80x24 small
    eventually shows_styled '36m█'
    has_no_color() { ! screen -e | sed $'s/\e\\[[34]9m//g' | grep -q "$any_color"; }
    before=NO_COLOR=1 start 80x24 small
    has_no_color
    start 80x24 --color never --view flame small
    has_no_color
    quit
}

test_a_long_warning_does_not_cover_the_selected_row() {
    seq -f 'main;f%02g 5' 30 >many
    start 40x12 --view flat --sort name --hide main many
    press G
    enter : "hide $(printf 'absent%.0s' {1..12})"
    await absentabsent
    await f30
    # The click is on the row where it was drawn, although it ends the warning.
    mouse 0 30 "$(screen | grep -n f29 | cut -d: -f1)"
    await_selected f29
    quit
}

run_tests
