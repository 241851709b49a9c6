#!/usr/bin/env bash
# Names for samply's addresses. The values for the recording are those of samply's own symbols.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

recording=$data/firefox/kiln-fixed-v49.json.gz
program=$data/firefox/kiln-fixed

# expect_pots 'knead 1 1|...' ARGUMENT...: throw_pot, and the two functions inlined into it.
expect_pots() {
    ok --format json --view flat "${@:2}"
    expect_json '[.rows[] | select(.function | IN("throw_pot", "shape", "knead")) |
        "\(.function) \(.self) \(.total)"] | join("|")' "$1"
}

# sidecar CODE_ID DEBUG_ID [SYMBOL]: it names the one address in v49.json.
sidecar() {
    echo '{"string_table":["UNKNOWN","draw"],"data":[{"code_id":"'"$1"'","debug_id":"'"$2"'",' \
        '"symbol_table":[{"rva":4800,"symbol":'"${3:-1}"',"frames":[{"function":0}]}],' \
        '"known_addresses":[[4821,0]]}]}'
}

test_addresses_count_from_the_first_segment_of_the_binary() {
    expect_pots 'knead 102 102|shape 68 170|throw_pot 32 202' --binary "$program" "$recording"
    expect_json '.rows[] | select(.function == "knead") | .module' kiln-fixed
    expect_pots 'throw_pot 202 202' --no-inline --binary "$program" "$recording"
}

test_a_missing_binary_is_one_row_and_a_warning() {
    expect_pots '' "$recording"
    expect_in out '"[kiln-fixed]"'
    expect_in err 'kiln-fixed, which was not found'
}

test_the_breakpad_id_stands_in_for_the_build_id() {
    gzip -dc "$recording" | jq --arg path "$program" '.libs[0] |= (.codeId = null | .path = $path)' >p
    expect_pots 'knead 102 102|shape 68 170|throw_pot 32 202' p
    jq '.libs[0].breakpadId = "0123456789ABCDEF0123456789ABCDEF0"' p >other
    expect_pots '' other
}

test_the_sidecar_names_what_no_binary_does() {
    gzip <"$data/firefox/v49.json" >profile.json.gz
    sidecar '' 899248e7-669f-a7f7-cfcc-3c8d69c85eed >profile.json.syms.json
    expect_costs 'main 6 8|[no frame] 1 1|draw 1 1|parse 1 1' profile.json.gz
    [ ! -s err ] || fail "$(cat err)"
    sidecar '' 00000000-669f-a7f7-cfcc-3c8d69c85eed >profile.json.syms.json
    ok --print profile.json.gz
    expect_not_in out draw
}

test_a_damaged_sidecar_is_skipped_with_a_warning() {
    cp "$data/firefox/v49.json" .
    sidecar '' 899248e7-669f-a7f7-cfcc-3c8d69c85eed 2 >v49.syms.json
    ok --print v49.json
    expect_in err 'v49.syms.json: byte'
    expect_in out '[app]'
}

test_cycles_are_no_cpu_time() {
    jq '.meta.sampleUnits.threadCPUDelta = "variable CPU cycles"' "$data/firefox/v70.json" >p
    refuses cpu --print --metric cpu p
}

run_tests
