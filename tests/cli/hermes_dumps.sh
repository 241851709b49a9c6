#!/usr/bin/env bash
# Choosing among the dumps in a Hermes VM's output.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

functions=$data/hermes/uncaught-functions.txt

test_each_dump_of_a_file_can_be_reached() {
    cat "$data/hermes/manyfuncs-opcodes.txt" "$functions" "$data/hermes/mathloop-native.txt" >all
    ok --format json --metric opcodes all
    expect_rows 'global 19 951|.importRows 422 932|..check 510 510'
    expect_in err '--loader hermes-opcodes shows the opcode table and --loader hermes-native'
    ok --format json --metric opcodes --loader hermes-opcodes all
    expect_json .total 831
    ok --format json --loader hermes-native all
    expect_json '[.metric, .total]' '["calls",1200010]'
    expect_in err '--binary'
    refuses 'no Hermes opcode table' --loader hermes-opcodes "$functions"
}

test_a_dump_is_found_after_megabytes_of_output() {
    { seq -f 'step %.0f is done' 150000 && cat "$functions"; } >long
    ok --format json --metric opcodes long
    expect_json .total 951
    ok --format json --metric opcodes <(cat long)
    expect_json .total 951
}

test_ids_take_no_part_in_a_merge() {
    sed 's/\[1\]/[8]/' "$functions" >other
    ok --format json --metric opcodes "$functions" other
    expect_rows 'global 38 1902|.importRows 844 1864|..check 1020 1020'
}

run_tests
