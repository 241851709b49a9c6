#!/usr/bin/env bash
# Files, pipes, compression and bad input.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

stacks() { printf 'main;parse 30\nmain;draw 10\n'; }
rows='main 0 40|.parse 30 30|.draw 10 10'

many_stacks() { awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) print "main;step_" i % 977 ";leaf_" i, 3 }'; }

test_standard_input_and_pipes() {
    stacks >a
    ok --format json <a
    expect_rows "$rows"
    ok --format json - < <(stacks)
    expect_rows "$rows"
    ok --format json <(stacks)
    expect_rows "$rows"
    refuses 'only once' - - <a
}

test_compression_and_utf16_in_any_stack() {
    stacks | gzip >a.gz
    stacks | zstd -q >a.zst
    stacks | iconv -t UTF-16 >a.utf16
    { printf '\xfe\xff' && stacks | iconv -t UTF-16BE; } | gzip | zstd -q >a.all
    for file in a.gz a.zst a.utf16 a.all; do
        ok --format json "$file"
        expect_rows "$rows"
        ok --format json <(cat "$file")
        expect_rows "$rows"
    done
}

test_joined_compressed_files_are_read_to_the_end() {
    for tool in gzip zstd; do
        { stacks | "$tool" && stacks | "$tool"; } >both
        ok --format json both
        expect_json .total 80
    done
}

test_a_large_compressed_file_equals_the_plain_one() {
    many_stacks 200000 >plain
    ok --format folded plain
    mv out expected
    for tool in gzip zstd; do
        "$tool" -1 <plain >packed
        ok --format folded packed
        cmp out expected
    done
}

test_a_cut_compressed_file_shows_whole_lines_and_is_incomplete() {
    for tool in gzip zstd; do
        many_stacks 50000 | sed 's/$/33/' | "$tool" >whole
        head -c "$(($(wc -c <whole) / 2))" whole >half
        run --format json --view flat half
        expect_status 3
        expect_in err "the $tool data is damaged: it is cut short"
        expect_json '[.complete, .total > 0, .total % 333]' '[false,true,0]'
    done
    run half
    expect_in out INCOMPLETE
}

test_a_wrong_checksum_is_incomplete() {
    stacks | gzip >a.gz
    printf '\0\0\0\0' | dd of=a.gz bs=1 seek="$(($(wc -c <a.gz) - 8))" conv=notrunc status=none
    run --format json a.gz
    expect_status 3
    expect_rows "$rows"
}

test_bad_files_get_one_clear_line() {
    mkdir folder
    : >empty
    echo 'Dear reader, this is no profile.' >letter
    refuses 'missing: No such file' missing
    refuses 'folder: is a folder' folder
    refuses 'empty: is empty' empty
    refuses 'letter: not in a format that ncprof knows: see --list-loaders' letter
    refuses 'letter:1: expected a stack and a weight' --loader folded letter
    refuses "no loader 'fold'" --loader fold letter
    refuses 'no ./perf.data'
}

test_a_title_is_skipped_with_a_warning() {
    { echo 'Profile of the night build' && stacks; } >a
    ok --format json a
    expect_rows "$rows"
    expect_in err 'skipped 1 line'
}

test_several_files_merge() {
    stacks >a
    printf 'main;draw 0.5\nidle 2\n' >b
    printf 'main;draw 100 1\nmain;parse 100 1\n' >two-weights
    ok --format json a b two-weights
    expect_rows 'main 0 42.5|.parse 31 31|.draw 11.5 11.5|idle 2 2'
}

test_many_files_merge_alike_on_any_number_of_cores() {
    for i in $(seq 40); do echo "main;only_$i;shared $i" >"part-$i"; done
    ok --format json --sort input --jobs 1 part-*
    expect_json .total 820
    mv out alone
    ok --format json --sort input --jobs 7 part-*
    expect_out <alone
    : >part-17
    : >part-18
    refuses 'part-17: is empty' --jobs 7 part-*
}

test_info_names_format_metrics_and_totals() {
    stacks >a
    ok --info --period 10ms a
    expect_out <<'END'
file:       a
format:     folded
metric:     samples, total 40
metric:     time, total 400000000 ns = 400 ms (default)
functions:  3
nodes:      3
END
}

test_lines_that_end_in_cr_alone_are_named_in_every_format() {
    printf 'events: Ir\rfn=a\r1 5\r' >callgrind
    printf '  5 | a  x:1\r  2 | b  x:2\rTotal time: 5 ms\r' >traceprof
    refuses 'its lines end in CR without LF' callgrind
    refuses 'its lines end in CR without LF' traceprof
    refuses 'its lines end in CR without LF' --loader traceprof traceprof
}

test_a_text_that_ends_in_zeros_is_incomplete() {
    yes 'main;work 1' | head -300 >folded
    printf 'events: Ir\nfn=a\n1 5\n' >callgrind
    printf '  5 | a  x:1\n  2 | b  x:2\n' >traceprof
    for file in folded callgrind traceprof; do
        head -c 4096 /dev/zero >>"$file"
        run "$file"
        expect_status 3
        expect_in err 'ends in NUL bytes'
    done
}

test_an_empty_side_of_a_diff_is_named_once() {
    printf 'events: Ir\nfn=a\n1 5\n' >old
    printf '# callgrind format\nevents: Ir\n' >new
    ok --diff old new
    expect_equal "$(cat err)" 'ncprof: warning: new: the profile has no samples'
}

test_joined_files_may_each_have_a_byte_order_mark() {
    printf '\xef\xbb\xbfmain;f 2\n' >folded
    printf '\xef\xbb\xbfapp 1 1.000001: 2 cycles:\n\t10 f (/a)\n\t20 main (/a)\n\n' >perf
    for file in folded perf; do
        ok --format json <(cat "$file" "$file")
        expect_rows 'main 0 4|.f 4 4'
    done
}

test_joined_profdata_files_do_not_pass_for_one() {
    run <(cat "$data/memprof/ring-default-llvm22.profdata"{,})
    expect_status 3
    expect_in err 'a second .profdata starts here'
}

run_tests
