#!/usr/bin/env bash
# The docs tell the truth: their sessions are run, their commands parsed and their YAML read.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

pages=("$source_root/README" "$source_root"/docs/*.md "$source_root"/docs/formats/*.md)

# blocks LANGUAGE PAGE: the lines of its fenced blocks, with a form feed after each block.
blocks() {
    awk -v fence="\`\`\`$1" '$0 == "```" && inside { inside = 0; print "\f" } inside; $0 == fence { inside = 1 }' "$2"
}

test_sessions_give_the_output_shown() {
    local page line commands=0
    mkdir bin
    ln -s "$NCPROF" bin/ncprof
    cp -r "$source_root/docs/example.folded" "$source_root"/docs/regression/. .
    ln -s "$source_root/tests" tests
    for page in "${pages[@]}"; do
        blocks console "$page" | grep -v $'^\f$' >expected || continue
        while IFS= read -r line; do
            [[ $line == '$ '* ]] || continue
            commands=$((commands + 1))
            printf '%s\n' "$line"
            PATH=$PWD/bin:$PATH bash -c "${line#\$ }" </dev/null 2>&1 || true
        done <expected >found
        diff -u expected found || fail "in $page"
    done
    [ "$commands" -ge 10 ]
}

# These name files that the reader has and the test has not, so only their options are checked.
test_commands_have_valid_options() {
    local page line commands=0
    for page in "${pages[@]}"; do
        while IFS= read -r line; do
            commands=$((commands + 1))
            line=$(sed -E 's/ (#|\||>|&&).*//; s/ (-o|--config) [^ ]+//; s/[<$]\([^)]*\)/file/g' <<<"$line")
            eval "ok ${line#ncprof} --dump-config"
        done < <({ blocks sh "$page" && sed -n 's/^    //p' "$page"; } | grep -oE '(^|\| )ncprof .*' | sed 's/^| //')
    done
    [ "$commands" -ge 10 ]
}

test_yaml_is_a_valid_configuration() {
    local page block
    ok --config "$source_root/docs/example.yaml" --dump-config
    for page in "${pages[@]}"; do
        while IFS= read -r -d $'\f' block; do
            ok --config <(printf '%s' "$block") --dump-config
        done < <(blocks yaml "$page")
    done
}

# table_rows TITLE: the rows of the table in the page on the screen that has this first column.
table_rows() {
    sed -n "/^| $1 |/,/^\$/p" "$source_root/docs/screen.md" | sed '1,2d; /^$/d; s/`//g'
}

# definitions FILE ROW: each entry as this replacement for sed, in which \1 is its first string.
definitions() {
    local string=', +"([^"]*)"'
    sed -nE "s/^[A-Z]+\([A-Z_]+$string$string($string)?$string\)\$/$2/p" "$source_root/config/$1" |
        sed 's/\\\\/\\/'
}

test_the_tables_of_keys_and_colours_are_those_of_the_program() {
    table_rows Keys >out
    expect_in out hot-path
    definitions actions.def '| \2 | \1 | \5 |' | expect_out
    table_rows Role >out
    expect_in out selection
    definitions colors.def '| \1 | \2 | \5 |' | expect_out
}

test_links_lead_somewhere() {
    local page link
    for page in "${pages[@]}"; do
        while IFS= read -r link; do
            [ -e "$(dirname "$page")/$link" ] || fail "$page: no $link"
        done < <(grep -oE '\]\([^):#]+[)#]' "$page" | sed -E 's/^..(.*).$/\1/')
    done
}

run_tests
