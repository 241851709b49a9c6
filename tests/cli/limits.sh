#!/usr/bin/env bash
# Inputs past the limits are refused, by name and in bounded memory.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# A sanitizer reserves far more address space than any limit that would mean something.
sanitized() { grep -qE '__(asan|tsan)_init' "$NCPROF"; }

limit_memory() { sanitized || ulimit -v "$(($1 * 1024))"; }

forever() { yes "$1" | tr -d '\n'; }

# 70,000 nested calls with a cost each make stacks of 70,000 * 70,001 / 2 = 2.45e9 frames.
test_an_export_that_would_repeat_billions_of_frames() {
    awk 'BEGIN {
        for (i = 0; i < 70000; i++)
            printf "%s{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"f\",\"ts\":%d,\"dur\":%d}\n", i ? "," : "[", i, 140000 - 2 * i
        print "]"
    }' >deep
    refuses 'past the limit of 2^31 frames' --format pprof deep
    refuses 'past the limit of 2^31 frames' --format folded deep
    ok --format folded --recursion full deep
}

test_gzip_that_expands_without_end_into_one_line() {
    limit_memory 600
    refuses 'past the limit of 64 MiB' <({ echo 'a;b 1' && forever 'frame;'; } | gzip -1)
    refuses 'past the limit of 64 MiB' <(forever 'frame;' | gzip -1)
    refuses 'past the limit of 64 MiB' <({ printf '{"traceEvents":[{"ph":"X","name":"' && forever abcdefgh; } | gzip -1)
    refuses 'past the limit of 64 MiB' <(gzip -1 </dev/zero)
}

test_a_stack_may_have_a_million_frames_and_no_more() {
    limit_memory 600
    awk 'BEGIN { for (i = 1; i < 1000000; i++) printf "f;"; print "leaf 1" }' >deepest
    ok --format json --view flat deepest
    expect_rows 'leaf 1 1|f 0 1'
    sed 's/^/f;/' deepest >deeper
    refuses 'deeper:1: this stack is past the limit of 1000000 frames' deeper
}

test_a_header_that_claims_billions_of_records() {
    limit_memory 300
    cp "$data/memprof/ring-raw5.memprofraw" claims
    chmod u+w claims
    contexts=$(od -An -tu8 -j32 -N8 claims)
    printf '\0\0\0\0\xff\0\0\0' | dd of=claims bs=1 seek="$((contexts))" conv=notrunc status=none
    refuses '1095216660480 contexts cannot fit' claims
}

test_json_nested_a_million_deep() {
    limit_memory 300
    { printf '{"traceEvents":[{"ph":"X","ts":1,"dur":1,"args":' && forever '[' | head -c 1100000; } >nested
    refuses 'past the limit' nested
}

test_configurations_past_the_limits() {
    limit_memory 300
    forever '[' | head -c 100000 >nested.yaml
    refuses 'nested past the limit of 32 levels' --config nested.yaml --dump-config
    refuses 'past the limit of 1 MiB' --config /dev/zero --dump-config
    {
        echo 'hide:'
        echo '  - &a0 [x, x, x, x, x, x, x, x, x]'
        for i in $(seq 30); do echo "  - &a$i [$(yes "*a$((i - 1))" | head -9 | paste -sd,)]"; done
    } >bomb.yaml
    refuses 'bomb.yaml:2:5: hide: expected a single value, found a list' --config bomb.yaml --dump-config
}

test_a_regex_that_backtracks_for_ever() {
    seq 100000 | sed 's/.*/main;aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa& 1/' >names
    refuses "could not match the regex '(a+)+\$': match limit exceeded" --focus '(a+)+$' names
}

test_layers_of_compression() {
    echo 'a;b 1' | gzip | gzip | gzip | gzip | gzip >onion
    refuses 'past the limit of 4 layers' onion
}

if ! sanitized; then
    test_running_out_of_memory_says_so() {
        limit_memory 200
        refuses 'ncprof: out of memory' <(seq 1000000000 | sed 's/.*/main;& 1/')
    }
fi

run_tests
