#!/usr/bin/env bash
# Real recordings, and the search for their binaries. tests/data/perf-data/README says where the
# expected values come from.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

recordings=$data/perf-data
app=$recordings/symfs/tmp/app
mill_id=d7/eff88c71647ff32b9b0fb4422cf9bb159423c6
stripped_id=9a/c9fb84802a0036

flat() { ok --format json --view flat --metric samples "$@"; }

# known FILE FUNCTION: its self samples, by perf.
known() {
    awk -F'\t' -v file="$1" -v name="$2" '$1 == file && $2 == "samples" && $3 == name { print $4 }' \
        "$recordings/expected.tsv"
}

expect_self() { expect_json "[.rows[] | select(.function == \"$1\") | .self] | add // 0" "$2"; }

# expect_named FILE ARGUMENT...: a recording of the mill has its names.
expect_named() {
    flat "$recordings/$1" "${@:2}"
    expect_self grind "$(known "$1" grind)"
}

test_costs_are_those_that_perf_counts() {
    local file metric
    while read -r file metric; do
        ok --format json --view flat --metric "$metric" --symfs "$recordings/symfs" "$recordings/$file"
        jq -r '(["*", .total, .total], (.rows | group_by(.function)[] |
            [.[0].function, (map(.self) | add), (map(.total) | add)] | ., .[:2] + ["-"])) | @tsv' out >found
        awk -F'\t' -v OFS='\t' -v file="$file" -v metric="$metric" \
            '$1 == file && $2 == metric { print $3, $4, $5 }' "$recordings/expected.tsv" >expected
        if grep -vxFf found expected; then fail "these are not in $file, for $metric"; fi
    done < <(cut -f1,2 "$recordings/expected.tsv" | sort -u)
}

test_a_pipe_and_a_compressed_file_are_read_like_the_file() {
    flat --symfs "$recordings/symfs" - < <(gzip -c "$recordings/pie.data")
    expect_self grind "$(known pie.data grind)"
    flat - < <(cat "$recordings/pipe-zstd2.data" && echo '[ perf record: Woken up 1 times ]')
    expect_json .complete true
}

# In sieve.c, clean_grain() on line 17 calls pick_husk() on line 16, which calls pick_stone().
test_inlined_functions_are_frames_with_lines_unless_turned_off() {
    flat --symfs "$recordings/symfs" "$recordings/dwarf-inline-zstd.data"
    expect_json '[.rows[] | select(.function | test("^(pick|clean_grain)")) | [.function, .line]] | sort' \
        '[["clean_grain",17],["pick_husk",16],["pick_stone",15]]'
    ok --print --view flat --symfs "$recordings/symfs" "$recordings/dwarf-inline-zstd.data"
    expect_in out 'pick_husk (inlined)'
    flat --no-inline --symfs "$recordings/symfs" "$recordings/dwarf-inline-zstd.data"
    expect_not_in out pick_husk
    # They have 9, 4, 8 and 28 samples of their own.
    expect_json '[.rows[] | select(.function | test("^clean_")) | .self] | add' 49
}

test_a_binary_is_found_by_its_build_id_under_any_name_and_in_the_cache() {
    cp "$app/mill" renamed
    expect_named pie.data --binary renamed
    mkdir -p "$HOME/.debug/.build-id/$mill_id"
    cp "$app/mill" "$HOME/.debug/.build-id/$mill_id/elf"
    expect_named pie.data
}

test_without_a_build_id_a_binary_goes_by_its_name() {
    expect_named zstd.data --binary "$app/mill"
    cp "$app/mill" renamed
    flat "$recordings/zstd.data" --binary renamed --symfs .
    expect_self grind 0
}

test_a_stripped_binary_gets_its_names_from_a_debug_file() {
    mkdir -p tmp/app/.debug "usr/lib/debug/.build-id/${stripped_id%/*}"
    cp "$app/mill-stripped" tmp/app
    flat "$recordings/stripped.data" --symfs .
    expect_self grind 0
    expect_in err '% of the samples lack names in /tmp/app/mill-stripped, which is stripped'
    expect_named stripped.data --symfs . --binary "$app/mill-stripped.debug"
    local place
    for place in tmp/app/.debug/mill-stripped.debug "usr/lib/debug/.build-id/$stripped_id.debug"; do
        cp "$app/mill-stripped.debug" "$place"
        expect_named stripped.data --symfs .
        rm "$place"
    done
}

test_what_is_wrong_with_a_binary_is_said_once() {
    mkdir -p tmp/app
    flat "$recordings/pie.data" --symfs .
    expect_equal "$(grep -c '/tmp/app/mill, which was not found' err)" 1
    cp "$app/mill-fixed" tmp/app/mill
    flat "$recordings/pie.data" --symfs .
    expect_self grind 0
    expect_in err "which was rebuilt (the profiled build id is ${mill_id/\//})"
    head -c 9000 "$app/mill" >tmp/app/mill
    flat "$recordings/pie.data" --symfs .
    expect_in err 'cut short or damaged'
    rm tmp/app/mill
    mkfifo tmp/app/mill
    flat "$recordings/pie.data" --symfs .
    expect_in err 'not a regular file'
    refuses 'not a regular file' "$recordings/pie.data" --binary tmp/app/mill
}

test_a_missing_jit_map_is_named() {
    flat "$recordings/jit.data" --symfs .
    expect_in err /tmp/perf-29079.map
}

test_a_folder_without_its_samples_is_incomplete() {
    mkdir folder
    cp "$recordings/directory-zstd.data/data" folder
    run --print folder
    expect_status 3
    expect_in err 'data.0'
}

test_info_describes_the_machine_and_the_command() {
    ok --info "$recordings/s390x.data"
    expect_in out s390x
    expect_in out '-F 499'
}

run_tests
