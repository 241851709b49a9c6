#!/usr/bin/env bash
# Flags, YAML, and what ncprof says about itself.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# rejects YAML MESSAGE
rejects() {
    printf '%b' "$1" >bad.yaml
    refuses "$2" --config bad.yaml --dump-config
}

# means YAML LINE: the dumped configuration has this line.
means() {
    printf '%b' "$1" >good.yaml
    ok --config good.yaml --dump-config
    grep -qxF -- "$2" out || fail "no line '$2' for '$1':" "$(cat out)"
}

test_later_sources_win() {
    mkdir -p "$HOME/.config/ncprof"
    printf 'top: 1\ndepth: 1\njobs: 1\nrepeat-threshold: 1\nhide: [a, b]\n' >"$HOME/.config/ncprof/config.yaml"
    printf 'depth: 2\njobs: 2\nrepeat-threshold: 2\n' >.ncprof.yaml
    printf 'jobs: 3\nthresholds: {repeat: 3}\n' >named.yaml
    ok --repeat-threshold 4 --hide c --hide d --config named.yaml --dump-config
    expect_equal "$(grep -E '^ *(top|depth|jobs|repeat|hide):' out | xargs)" 'jobs: 3 depth: 2 top: 1 hide: [c, d] repeat: 4'
    ok --no-config --dump-config
    expect_in out 'top: 0'
    expect_in out 'depth: 0'
}

test_xdg_config_home_replaces_the_default_folder() {
    mkdir -p elsewhere/ncprof
    echo 'top: 7' >elsewhere/ncprof/config.yaml
    XDG_CONFIG_HOME=$PWD/elsewhere ok --dump-config
    expect_in out 'top: 7'
}

test_the_dump_reads_back_to_itself() {
    cat >first.yaml <<'END'
hide: ['^std::', "it's", "tab\there", 'null', '#']
normalize: 'anchor:^a: b'
thresholds: {time: 1.5ms, count: 2, percent: 0.25}
merge-threads: no
budgets:
  - {function: '^parse_', measure: self, max-increase: 10%, min-size: 1%}
  - {metric: alloc-bytes, max: 2MiB}
END
    ok --config first.yaml --dump-config
    mv out second.yaml
    ok --config second.yaml --dump-config
    expect_out <second.yaml
    expect_in out 'time: 1500us'
    expect_in out '{metric: alloc-bytes, measure: total, max: 2MiB}'
}

test_yaml_as_people_type_it() {
    means 'thresholds:\n  time: 2 ms\n' '  time: 2ms'
    means 'time-threshold: 2MS' '  time: 2ms'
    means 'thresholds: {percent: 0.5%}' '  percent: 0.5'
    means 'dedup: No\r\nreverse: yes  \r\n' 'reverse: true'
    means '\xef\xbb\xbfhide: std' 'hide: [std]'
    means '\xff\xfet\0o\0p\0:\0 \00003\0' 'top: 3'
    means '---\nview: Flat\n...\n' 'view: flat'
    means '' 'dedup: true'
    means '# nothing yet\nthresholds:\nhide:\n' 'hide: []'
    means 'hide: &noise [a]\nignore: *noise' 'ignore: [a]'
}

test_bad_yaml_names_its_place_and_cause() {
    rejects 'top: 1\ndedupe: true' "bad.yaml:2:1: unknown key 'dedupe'; did you mean 'dedup'?"
    rejects 'thresholds:\n  tiem: 2ms' "bad.yaml:2:3: unknown key 'tiem'; did you mean 'time'?"
    rejects 'view: botom-up' "bad.yaml:1:7: view: unknown name 'botom-up'; did you mean 'bottom-up'?"
    rejects 'thresholds: {time: 2}' "bad.yaml:1:20: time: the time '2' has no unit"
    rejects 'percent-threshold: 1,5' "the comma in '1,5' is ambiguous"
    rejects 'thresholds: {time: 1,5ms}' "the comma before '5ms' is ambiguous"
    rejects 'hide: [ok, "a(b"]' "bad.yaml:1:12: hide: bad regex 'a(b': missing closing parenthesis at offset 3"
    rejects 'top: 1\ntop: 2' "bad.yaml:2:1: the key 'top' is given twice"
    rejects 'top: 1\n---\ntop: 2' 'a second YAML document'
    rejects 'hide: *main' 'quote it'
    rejects 'hide: !std' 'quote it'
    rejects 'metric: #cycles' 'quote it'
    rejects 'thresholds:\n\ttime: 2ms' 'not tabs'
    rejects 'top:\xc2\xa03\ndepth: 2' 'no-break spaces'
    rejects 'dedup:false' 'a space after the colon'
    rejects 'metric: caf\xe9\n' 'save the file as UTF-8'
    rejects 'budgets: [{function: a}]' "a budget needs the key 'max' or 'max-increase'"
    refuses 'nowhere.yaml: No such file' --config nowhere.yaml --dump-config
}

test_a_folders_file_cannot_write_a_file() {
    echo 'output: stolen' >.ncprof.yaml
    refuses "'output' can only be given on the command line" --dump-config
}

test_bad_flags() {
    refuses 'unknown option --veiw; did you mean --view?' --veiw flat
    refuses 'unknown option -Z' -Z
    refuses 'unknown option --dept; did you mean --depth?' --dept 1
    refuses '--top needs a value' --top
    refuses '--print takes no value' --print=yes
    refuses "--top: '-1' is negative" --top -1
    refuses "--focus: bad regex 'operator[]': missing terminating ] for character class at offset 10" --focus 'operator[]'
    refuses '--diff takes two files' --diff one
}

test_help_fits_80_columns_and_survives_a_broken_configuration() {
    echo 'broken: [' >.ncprof.yaml
    ok --help
    expect_in out '--[no-]dedup'
    expect_in out 'top-down, bottom-up, flat, flame'
    [ "$(wc -L <out)" -le 80 ]
    ok --version
    expect_in out 'ncprof '
    ok --no-config --list-loaders
    expect_in out 'folded-diff'
}

run_tests
