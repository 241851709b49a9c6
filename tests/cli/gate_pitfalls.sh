#!/usr/bin/env bash
# Regressions that a gate could let through.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# fails TEXT OLD NEW [ARGUMENT]...
fails() {
    run --max-increase 10% --diff "${@:2}"
    expect_status 1
    expect_in out "$1"
}

test_small_functions_are_judged_together() {
    pitfalls gate
    fails '20,000 -> 200,000' flat-old.folded flat-new.folded
}

test_idle_time_is_not_cost() {
    pitfalls gate
    fails 'FAIL  handler' idle-old.cpuprofile.gz idle-new.cpuprofile.gz
    expect_not_in out '(idle)'
}

test_a_small_anchor_excuses_nothing() {
    pitfalls gate
    refuses 'too small to scale by' --max-increase 10% --normalize anchor:anchor \
        --diff anchor-old.cpuprofile.gz anchor-new.cpuprofile.gz
}

test_unlike_units_are_compared_only_by_a_metric_that_is_named() {
    pitfalls gate
    for kind in period event; do
        refuses '--metric samples' --max-increase 10% --diff $kind-old.txt.gz $kind-new.txt.gz
        refuses '--metric samples' --print $kind-old.txt.gz $kind-new.txt.gz
        ok --metric samples --diff $kind-old.txt.gz $kind-new.txt.gz
    done
}

test_a_title_is_no_cost() {
    pitfalls gate
    fails '100 -> 180' title-old.folded title-new.folded
}

test_the_verdict_names_what_shaped_it() {
    printf 'main;a 100\nmain;b 100\n' >old
    printf 'main;a 900\nmain;b 100\n' >new
    echo 'ignore: ^a$' >.ncprof.yaml
    ok --max-increase 10% --diff old new --rename 'b=>c'
    grep -q -- '--ignore.*\^a\$.*\.ncprof\.yaml' out
    grep -q -- '--rename.*b=>c.*command line' out
}

test_namesakes_in_two_folders_are_judged_apart() {
    pitfalls identity
    fails '100 -> 300' dirs-old.folded dirs-new.folded
}

test_a_call_that_overlaps_its_neighbour_is_judged_whole() {
    pitfalls traces
    fails 'write: self time 900 us -> 9.00 ms' overlap.json overlap-new.json
}

test_all_core_types_are_judged() {
    pitfalls perf
    fails '9,000,000 -> 90,000,000' hybrid.txt hybrid-new.txt
}

run_tests
