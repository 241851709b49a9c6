#!/usr/bin/env bash
# Seeded random keys, clicks and sizes must leave the program running, and clean when it ends.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

keys=(j j j k k l l h Enter Space NPage PPage C-d C-u g G '[' ']' '*' E C H z z Escape 1 2 3 4 Tab c c i
    v n N f x p m M d r o u u u C-r U s I % a D w '<' '>' e y R C-l '?' / "\\" t T : BSpace Up Left
    5 5 5 6 '=' '=' - ',' . '(' ')' b B S L L A +)
# Each of these starts by leaving any prompt, so that no file gets a random name.
phrases=($'\a/a\r' $'\a/e.*s\r' $'\a\\r\r' $'\a\\!s\r' $'\at5%\r' $'\aT2\r' $'\a:top 2\r' $'\a:depth 3\r'
    $'\a:top 0\r' $'\a:depth 0\r' $'\aPout.txt\ry\a' $'\aPout.svg\ry\a')

# monkey SEED ARGUMENT...
monkey() {
    RANDOM=${SCREEN_SEED:-$1}
    before=VISUAL=true start 100x30 "${@:2}"
    local step
    for ((step = 0; step < ${SCREEN_STEPS:-300}; step++)); do
        case $((RANDOM % 20)) in
        0) resize "$((RANDOM % 12 * 11 + 1))x$((RANDOM % 30 + 1))" ;;
        1 | 2) mouse $((RANDOM % 4 ? 0 : 64 + RANDOM % 2)) $((RANDOM % 60 + 1)) $((RANDOM % 16 + 1)) ;;
        5) drag $((RANDOM % 60 + 1)) $((RANDOM % 60 + 1)) $((RANDOM % 16 + 1)) ;;
        3 | 4) type_text "${phrases[RANDOM % ${#phrases[@]}]}" ;;
        *) press "${keys[RANDOM % ${#keys[@]}]}" ;;
        esac
    done
    quit
}

example=$source_root/docs/example

test_a_plain_profile() {
    monkey 1 --source-dir "$source_root" "$example.folded"
}

test_a_diff() {
    monkey 2 --diff "$example-old.folded" "$example.folded"
}

test_a_call_graph() {
    monkey 3 "$data/callgrind/ledger.callgrind"
}

test_threads() {
    monkey 4 "$data/perf/threads.txt"
}

test_a_trace() {
    monkey 6 --view timeline "$data/trace-event/devtools.json"
}

test_a_profile_filtered_to_nothing() {
    echo 'keys: {clear-filters: []}' >.ncprof.yaml
    monkey 5 --ignore . "$data/perf/threads.txt"
}

run_tests
