#!/usr/bin/env bash
# HHVM profiles in merges, diffs, thresholds and details, and the files that are refused.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

shop=$data/hhvm/shop.jit

# details_of FUNCTION: writes the details of its row in ./out to ./details, one a line.
details_of() {
    jq -r --arg name "$1" '.rows[] | select(.function == $name) | .details[][]' out >details
}

test_info_names_the_layout() {
    ok --info "$shop"
    expect_in out 'serialized, April 2018'
    expect_in out 'containment, not calls'
}

test_specialisations_share_a_row_and_keep_their_details() {
    ok --format json "$shop"
    details_of 'src/Cart.php:class#0::method#1+bc60'
    diff -u - details <<'END'
#6: bc 60-96; guards: local 0 is object = src/Product.php:class#2, local 1 is int; count 3900
#7: bc 60-96; guards: local 0 is object <= src/Product.php:class#1, local 1 is int; count 1300
MethProfile-FPushObjMethod at bc 70 of #6: always src/Product.php:class#2::method#1 on src/Product.php:class#2
ArrayKindProfile at bc 80 of #6: empty 12, packed 3880, mixed 8, other 0
DecRefProfile-DecRef-0 at bc 96 of #6: executed 3900, countable 3900, freed 0, survived 3900
MethProfile-FPushObjMethod at bc 70 of #7: implementations of src/Product.php:class#0::method#0
END
}

test_the_other_kinds_of_target_profile() {
    ok --format json "$shop"
    expect_in out 'at bc 47 of #13: 1250 at position 2, 40 at position 0, 10 elsewhere"'
    expect_in out 'at bc 110 of #15: always slot 2"'
    expect_in out 'at bc 33 of #17: executed 900, countable 900, changed 450"'
    expect_in out 'at bc 70 of #17: executed 2600, released 0"'
    expect_in out 'at bc 251 of #2: case 0: 250, case 1: 120, case 2: 25, case 3: 0, default: 5"'
    expect_in out 'at bc 50 of #13: int|double"'
    expect_json '[.rows[].details["target profile"] // [] | length] | add' 14
    expect_json '.details["abandoned target profiles"]' 1
}

test_merge_and_diff_across_pointer_widths() {
    ok --format json "$shop" "$data/hhvm/shop-busy-lowptr.jit"
    expect_json .total $((39201 + 139001))
    ok --format json --diff "$shop" "$data/hhvm/shop-busy-lowptr.jit"
    expect_json '.rows[] | select(.function == "lib/util.php:func@12+bc12") | [.old_self, .self]' '[2600,900]'
    expect_json '[.rows[].status] | unique' '["both"]'
}

test_the_count_threshold() {
    ok --format json --count-threshold 177 "$data/hhvm/minimal.jit"
    expect_rows 'hello.php 0 532|.hello.php:func@38 0 531|..hello.php:func@38+bc38 177 177|..hello.php:func@38+prologue1 177 177'
}

test_later_files_are_refused_with_their_header() {
    refuses 'HHVM 3.26 to 3.28, schema 86f7e437faa5a7fce15d1ddcb9eaeaea377667b8)' "$data/hhvm/header-a.jit"
    refuses 'HHVM 3.29 to 4.17' "$data/hhvm/header-b.jit"
    expect_in err 'host web01.example, written 2019-02-12 19:33:20 UTC'
    expect_not_in err 'TRACE='
    refuses 'host web02.example, tag canary, written 2022-07-16' "$data/hhvm/header-c.jit"
    expect_in err 'TRACE=print_profiles:1'
}

run_tests
