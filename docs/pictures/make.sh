#!/usr/bin/env bash
# Makes the pictures in this folder from the real program: `docs/pictures/make.sh [NCPROF]`.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
ncprof=$(realpath "${1:-$here/../../build/ncprof}")
scratch=$(mktemp -d)
trap 'terminal kill-server; rm -r "$scratch"' EXIT
export LC_ALL=C.UTF-8
unset NO_COLOR
cd "$here/../.."

terminal() {
    tmux -u -S "$scratch/socket" -f /dev/null "$@"
}

await() {
    for _ in {1..200}; do
        terminal capture-pane -p -t "$1" >"$scratch/screen"
        if grep -qF -- "$2" "$scratch/screen"; then return; fi
        sleep 0.05
    done
    echo "$1: '$2' did not appear" >&2
    return 1
}

# picture NAME LINES KEYS TEXT ARGUMENT...: types the keys, then waits for the text.
picture() {
    terminal new-session -d -s "$1" -x 100 -y "$2" \
        env TERM=tmux-256color "$ncprof" --no-config "${@:5}"
    await "$1" 'q quit'
    terminal send-keys -t "$1" -l "$3"
    await "$1" "$4"
    terminal capture-pane -p -e -N -t "$1" |
        LC_ALL=C awk -v columns=100 -f "$here/to-svg.awk" >"$here/$1.svg"
}

example=(--period 4ms docs/example.folded)
picture top-down 28 '' 'q quit' "${example[@]}"
picture flame 16 4 '[4 Flame]' "${example[@]}"
picture diff 28 '' 'q quit' --diff docs/example-old.folded "${example[@]}"
picture source 20 $'/load_orders\rv' 'def load_orders' "${example[@]}"
picture timeline 18 5HHHH 'compact_heap for' docs/stall.txt.gz
