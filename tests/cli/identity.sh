#!/usr/bin/env bash
# When two functions are the same: docs/identity.md.
# shellcheck disable=SC2016  # a dollar belongs to Java or to a regex here
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# unchanged ROW-COUNT OLD NEW
unchanged() {
    ok --format json --view flat --diff "${@:2}"
    expect_json '[(.rows | length), ([.rows[] | .delta_self, .delta_total] | unique)]' "[$1,[0]]"
}

test_namesakes_stay_apart_in_a_diff() {
    pitfalls identity
    ok --format json --view flat --diff anon-old.cpuprofile anon-new.cpuprofile
    expect_json '[.rows[] | "\(.function):\(.line) \(.delta_self / 1e6)"] | sort | join("|")' \
        '(anonymous):1 0|(anonymous):200 -290|(anonymous):900 290|read:48 0|read:null 100'
}

test_an_export_adds_a_place_only_to_names_that_would_collide() {
    pitfalls identity
    ok --format folded dirs-old.folded
    expect_out <<'END'
main;run [app/db/utils.py] 100
main;run [app/web/utils.py] 2000
END
}

test_generated_names_do_not_make_another_function() {
    pitfalls identity
    unchanged 9 jvm-names.folded jvm-names-new.folded
    unchanged 5 suffix-old.folded suffix-new.folded
    unchanged 2 jit-suffix.folded jit-suffix-new.folded
}

test_tiers_stay_apart_without_dedup() {
    pitfalls identity
    ok --format json --no-dedup jit-suffix.folded
    expect_rows 'm_[j] 0 100|.f_[j] 50 50|.f_[i] 50 50'
}

test_ids_of_processes_and_threads_match_across_runs() {
    pitfalls identity
    unchanged 4 pyspy-ids.folded pyspy-ids-new.folded
    ok --format json pid-100.json pid-200.json
    expect_rows 'f 20000 20000'
}

test_lines_and_offsets_are_sites() {
    pitfalls identity
    unchanged 3 rbspy.folded rbspy-shifted.folded
    expect_costs 'work 60 60|other 40 40|main 0 100' bpftrace.folded
}

test_a_java_class_ends_in_a_semicolon() {
    pitfalls identity
    expect_costs 'Lapp/Db;::run 6 6|Lapp/Net;::run 4 4|Lapp/Main;::run 0 6|java 0 10' java-semicolon.folded
}

test_the_markers_of_dotnet_are_their_callers_cost() {
    pitfalls identity
    expect_costs 'App!Hot() 9000000 9000000|App!Main() 0 9000000' dotnet.speedscope.json
}

test_names_from_a_file_have_no_special_meaning() {
    pitfalls identity
    ok --format json no-frame.folded
    expect_rows 'main 0 40|.[no frame] 0 30|..work 30 30|.x 10 10'
    ok --format json calls-event.txt
    expect_rows 'main 0 5|.leaf 5 5'
}

test_renamed_functions_merge_before_matching_and_filtering() {
    printf 'main;job_1;job_2 3\nmain;job_7 4\n' >old
    printf 'main;job_8;job_9 3\nmain;job_5 4\n' >new
    expect_costs 'a job 7 7|main 0 7' old --rename '(job)_\d+=>a $1' --focus '^a job$'
    unchanged 2 old new --rename '_\d+$=>'
    refuses "'=>'" old --rename job
}

run_tests
