# shellcheck shell=bash
# What the command-line and screen tests share. A script sources this, defines functions named
# test_*, and ends with run_tests. Each test runs in an empty folder with a HOME of its own, and
# fails at its first failing command. `NCPROF=build/ncprof bash tests/cli/input.sh [TEST]...` runs
# one script, or some of its tests.

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # for the scripts that source this
data=$source_root/tests/data
NCPROF=$(realpath "${NCPROF:?must name the binary to test}")
chosen_tests=("$@")

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# Runs ncprof, keeping its output in ./out and ./err and its exit status in $status.
run() {
    status=0
    timeout 120 "$NCPROF" "$@" >out 2>err || status=$?
}

expect_status() {
    [ "$status" = "$1" ] || fail "status $status, expected $1" "$(cat err)"
}

# Runs ncprof and expects success.
ok() {
    run "$@"
    expect_status 0
}

# refuses TEXT ARGUMENT...: expects status 2, no output, and one line of error that holds TEXT.
refuses() {
    run "${@:2}"
    expect_status 2
    [ ! -s out ] || fail "output beside an error:" "$(cat out)"
    [ "$(wc -l <err)" = 1 ] || fail "not one line:" "$(cat err)"
    expect_in err "$1"
}

expect_in() {
    grep -qF -- "$2" "$1" || fail "expected '$2' in $1:" "$(head -c 4000 "$1")"
}

expect_not_in() {
    if grep -qF -- "$2" "$1"; then fail "did not expect '$2' in $1:" "$(head -c 4000 "$1")"; fi
}

expect_equal() {
    [ "$1" = "$2" ] || fail "found:    $1" "expected: $2"
}

# Compares ./out with standard input.
expect_out() {
    diff -u - out
}

# expect_json FILTER VALUE: what jq makes of ./out.
expect_json() {
    expect_equal "$(jq -cr "$1" out)" "$2"
}

# expect_rows 'main 0 40|.parse 30 30': name, self and total of each JSON row, a dot for each level.
expect_rows() {
    expect_json '[.rows[] | "\("." * .depth // "")\(.function) \(.self) \(.total)"] | join("|")' "$1"
}

# expect_costs 'parse 30 30|main 0 40' ARGUMENT...: name, self and total in the flat view.
expect_costs() {
    ok --format json --view flat "${@:2}"
    expect_rows "$1"
}

# Copies a folder of tests/data/pitfalls into the working folder.
pitfalls() {
    cp "$data/pitfalls/$1"/* .
}

run_tests() {
    local names=("${chosen_tests[@]}") name number=0 failures=0 folder
    [ ${#names[@]} -gt 0 ] || mapfile -t names < <(compgen -A function test_)
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        folder=$(mktemp -d)
        mkdir "$folder/work" "$folder/home"
        export HOME=$folder/home LC_ALL=C.UTF-8
        unset XDG_CONFIG_HOME NO_COLOR LINES COLUMNS VISUAL EDITOR TMUX
        (
            set -eE
            trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO, from line ${BASH_LINENO[*]}" >&2' ERR
            cd "$folder/work"
            "$name"
        ) </dev/null >"$folder/log" 2>&1
        # shellcheck disable=SC2181  # inside `if`, set -e would have no effect in the test
        if [ $? = 0 ]; then
            echo "ok $number - $name"
        else
            failures=$((failures + 1))
            echo "not ok $number - $name"
            sed 's/^/# /' "$folder/log"
        fi
        rm -rf "$folder"
    done
    [ "$failures" = 0 ]
}
