#!/usr/bin/env bash
# --check and --max-increase.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

pair() {
    printf 'main;load;parse 100\nmain;save;parse 100\nmain;draw 800\n' >old
    printf 'main;load;parse 110\nmain;save;parse 150\nmain;draw 880\n' >new
}

budget() { echo "budgets: [$1]" >.ncprof.yaml; }

# samples FUNCTION COUNT...: what `perf script` prints, with true sample counts.
samples() {
    while [ $# -gt 0 ]; do
        awk -v f="$1" -v n="$2" 'BEGIN { for (i = 0; i < n; i++)
            printf "app 1 1.000000: 1000000 cpu-clock:\n\t10 %s+0x1 (/app)\n\t20 main+0x1 (/app)\n\n", f }'
        shift 2
    done
}

test_a_failure_names_function_numbers_limit_and_path() {
    pair
    run --diff old new --max-increase 10% --percent-threshold 99 --top 1
    expect_status 1
    expect_out <<'END'
FAIL  parse: self samples 200 -> 260 (+60, +30.0%), limit +10%
      grew most: main > save > parse
END
}

test_a_value_equal_to_its_limit_passes() {
    pair
    ok --diff old new --max-increase 30%
    expect_out <<<'ok    parse: self samples 200 -> 260 (+60, +30.0%), limit +30%; the worst of 2 functions
note  the variation between runs was not measured; to measure it, give several runs with --vs'
    ok --diff old new --period 1ms --max-increase 80ms
    run --diff old new --period 1ms --max-increase 79ms
    expect_status 1
}

test_a_new_function_fails_once_it_reaches_min_size() {
    echo 'main;work 990' >old
    printf 'main;work 990\nmain;fresh 9\n' >small
    printf 'main;work 990\nmain;fresh 10\n' >large
    ok --diff old small --max-increase 10%
    run --diff old large --max-increase 10%
    expect_status 1
    expect_in out 'fresh: self samples 0 -> 10 (+10, new)'
}

test_budgets_from_the_configuration() {
    pair
    budget '{function: "^(load|save)$", max-increase: 20%}, {max-increase: 15%}, {function: draw, max: 75%}'
    run --diff old new --check --format json
    expect_status 1
    expect_json '[.passed, (.verdicts[] | [.function, .outcome, .value])]' \
        '[false,["save","exceeded",150],[null,"ok",1140],["draw","exceeded",880]]'
    budget '{function: draw, measure: self, max: 80%}'
    ok --check old
}

test_a_gate_never_passes_by_accident() {
    pair
    echo 'main;idle 0' >nothing
    refuses 'nothing to check' --diff old new --check
    refuses 'needs two profiles' --max-increase 10% new
    refuses 'NEW has no samples' --diff old nothing --max-increase 10%
    refuses 'OLD has no samples' --diff nothing new --max-increase 10%
    refuses 'the filters leave no' --diff old new --max-increase 10% --focus absent
    refuses 'does not suit' --diff old new --max-increase 5ms
    refuses 'does not suit' --diff old new --max-increase 10 --period 1ms
    budget '{function: renamed, max: 1%}'
    refuses "the budget for 'renamed' matches no function" --check new
    budget '{function: draw, max: 1%}'
    refuses 'matches no function' --check new --hide draw
    budget '{max-increase: 1%}'
    refuses 'could never fail' --diff old new --check --normalize total
}

test_a_cut_file_outranks_any_verdict() {
    pair
    printf 'main;load;parse 1\nmain;save;parse 1\nmain;dr' >short
    run --diff old short --max-increase 10%
    expect_status 3
    expect_not_in out 'ok '
    run --diff short old --max-increase 10%
    expect_status 3
}

# 100 against 120 samples is 1.3 standard deviations; 100 against 200 is 5.7.
test_true_samples_must_be_beyond_sampling_error() {
    samples work 100 >old
    samples work 120 >lucky
    samples work 200 >slow
    ok --diff old lucky --max-increase 10%
    expect_in out 'within sampling error'
    ok --diff old lucky
    expect_in out '~+20%'
    run --diff old slow --max-increase 10%
    expect_status 1
    ok --diff old slow
    expect_not_in out '~'
}

# 100 against 136 has a chance of 0.023: below 0.05, but not below 0.05 / 4.
test_sampling_error_is_corrected_for_the_number_of_functions() {
    samples a 100 b 100 c 100 d 100 >old
    samples a 136 b 100 c 100 d 100 >new
    ok --diff old new --max-increase 10%
    budget '{function: ^a$, max-increase: 10%}'
    run --diff old new --check
    expect_status 1
}

test_folded_weights_meet_another_format_only_by_name() {
    samples work 10 >recorded
    echo 'main;work 12' >folded
    refuses 'NEW has samples; OLD has samples, cpu-clock' --diff recorded folded
    ok --diff recorded folded --metric samples --format json
    expect_json '[.rows[] | [.function, .old_total, .total]]' '[["main",10,12],["work",10,12]]'
}

test_info_does_not_stand_in_for_a_gate_or_for_json() {
    echo 'main;work 10' >old
    echo 'main;work 20' >new
    refuses '--info cannot be combined with --check' --diff old new --max-increase 1% --info
    refuses '--info prints text, not json' --info -o info.json old
}

test_a_default_format_does_not_stop_the_gate() {
    echo 'main;work 10' >old
    echo 'format: csv' >.ncprof.yaml
    ok --diff old old --max-increase 1% -o verdict.log
    expect_in verdict.log 'ok    work'
}

test_a_cut_is_named_beside_the_error_that_it_causes() {
    printf 'main;work 10\nmain;par' >short
    budget '{function: parse, max: 5}'
    run --check short
    expect_status 2
    expect_in err 'matches no function'
    expect_in err 'incomplete: short:2'
}

# The standard error of 200 samples is 14.1.
test_moved_cost_within_sampling_error_is_ignored() {
    samples work 200 >new
    { samples work 80 && samples interrupt 1 | sed '/main+/i\\t30 work+0x1 (/app)'; } >old
    run --diff old new --metric samples --max-increase 10%
    expect_in out 'FAIL  work (app): self samples 80 -> 200'
    expect_not_in out moved
    { samples work 80 && samples callee 15 | sed '/main+/i\\t30 work+0x1 (/app)'; } >old
    run --diff old new --metric samples --max-increase 10%
    expect_in out 'FAIL  work (app): self samples 95 -> 200'
    expect_in out 'moved: the old value includes 15 '
}

test_a_tiny_share_of_moved_cost_counts_only_if_it_decides() {
    printf 'main;f 1000\nmain;f;g 5\n' >old
    echo 'main;f 2000' >new
    run --diff old new --max-increase 0%
    expect_in out 'FAIL  f: self samples 1,000 -> 2,000'
    expect_not_in out moved
    echo 'main;f 1005' >new
    ok --diff old new --max-increase 0%
}

run_tests
