# shellcheck shell=bash
# Real keys into the real binary, in a tmux server of the test's own. Whatever reads the screen waits
# until it is as expected, and fails only after a long time, so a slow machine changes nothing.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

patience=${SCREEN_PATIENCE:-60} # seconds

terminal() {
    tmux -u -S "$HOME/tmux" -f /dev/null "$@"
}

# Total 100: main 0 (parse 10 (lex 45, alloc 5), draw 25 (alloc 10), idle 5).
write_small() {
    printf '%s\n' 'main;parse 10' 'main;parse;lex 45' 'main;parse;alloc 5' 'main;draw 25' \
        'main;draw;alloc 10' 'main;idle 5' >small
}

# start_shell COLUMNSxLINES COMMAND: the command is for bash, and may use $NCPROF.
start_shell() {
    trap 'terminal kill-server 2>/dev/null || true' EXIT
    local previous=${session:-}
    session=s$((++session_count))
    rm -f status err pid
    NCPROF=$NCPROF terminal new-session -d -s "$session" -x "${1%x*}" -y "${1#*x}" \
        bash --norc -c "export TERM=xterm-256color; $2"
    [ -z "$previous" ] || terminal kill-session -t "$previous"
}

# launch COLUMNSxLINES ARGUMENT...: $before is put before the command, for variables or a pipe.
launch() {
    local argument arguments=
    for argument in "${@:2}"; do arguments+=" ${argument@Q}"; done
    start_shell "$1" "stty -g >modes-before; trap : INT
        ${before:-} sh -c 'echo \$\$ >pid; exec \"\$@\"' sh \"\$NCPROF\" $arguments 2>err
        code=\$?; stty -g >modes-after; echo \$code >status; exec cat"
}

# The same, and waits for the first frame.
start() {
    launch "$@"
    await '? help'
}

press() {
    terminal send-keys -t "$session" -- "$@"
}

type_text() {
    terminal send-keys -t "$session" -l -- "$1"
}

# enter KEY TEXT: answers a prompt.
enter() {
    type_text "$1$2"
    press Enter
}

# mouse BUTTON COLUMN LINE, counted from 1: button 0 is a click, 64 and 65 are the wheel.
mouse() {
    type_text $'\e'"[<$1;$2;$3M"
    [ "$1" != 0 ] || type_text $'\e'"[<0;$2;$3m"
}

# drag FROM TO LINE
drag() {
    type_text $'\e'"[<0;$1;$3M"
    type_text $'\e'"[<0;$2;$3m"
}

resize() {
    terminal resize-window -t "$session" -x "${1%x*}" -y "${1#*x}"
}

screen() {
    terminal capture-pane -p -t "$session" "$@"
}

eventually() {
    local deadline=$((SECONDS + patience))
    until "$@"; do
        if [ "$SECONDS" -ge "$deadline" ]; then
            fail "never came true: $*" "${found:+found: $found}" "$(screen)" "$(cat err 2>/dev/null)"
            return
        fi
        sleep 0.02
    done
}

shows() { [[ $(screen) == *"$1"* ]]; }
lacks() { found=$(screen) && [ ! -e status ] && [[ $found != *"$1"* ]]; }
shows_styled() { [[ $(screen -e) =~ $1 ]]; }
gives() { found=$("$1") && [ "$found" = "$2" ]; }

await() { eventually shows "$1"; }
await_gone() { eventually lacks "$1"; }

# What lies between the first column titles and the foot.
body() { screen | sed -E '0,/ (Function|Callers|Total)\b[^]]*$/d' | head -n -2 | sed '/^$/d'; }
join_lines() { sed -E 's/ +/ /g; s/^ //; s/ $//' | paste -sd'|'; }
rows() { body | sed -E 's/(█|▉|▊|▋|▌|▍|▎|▏|│|├|└|─|▾|▸|▴)/ /g' | join_lines; }
names() { body | awk '{ print $NF }' | join_lines; }
stack_line() { screen | tail -n 2 | head -n 1 | cut -c2-; }

# await_rows '100 100.0 0 main|60 60.0 10 parse': the table without its bars and lines.
await_rows() { eventually gives rows "$1"; }
await_names() { eventually gives names "$1"; }
await_selected() { eventually gives stack_line "$1"; }
await_screen() { eventually gives screen "$(cat)"; }

# Also checks that the terminal was given back as it was found.
expect_exit() {
    eventually test -s status
    expect_equal "$(cat status)" "$1" || fail "$(cat err)"
    expect_equal "$(cat modes-after)" "$(cat modes-before)"
    eventually gives terminal_state 010
}

terminal_state() {
    terminal display-message -p -t "$session" '#{alternate_on}#{cursor_flag}#{mouse_any_flag}'
}

# Leaves by the usual way, which is when a sanitizer reports leaks.
quit() {
    press C-g
    enter : q
    expect_exit 0
    expect_equal "$(cat err)" ''
}
