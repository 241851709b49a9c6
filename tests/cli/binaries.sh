#!/usr/bin/env bash
# Names, inline frames and lines from --binary. Expected values are worked out from shop.cpp and
# ring.c, which lie beside the profiles.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

heap=$data/memprof

flat() { ok --format json --view flat "$@"; }

# expect_function NAME FILTER VALUE
expect_function() { expect_json ".rows[] | select(.function == \"$1\") | $2" "$3"; }

test_raw_and_indexed_files_of_every_version_agree() {
    for pair in raw1.memprofraw:14 raw2.memprofraw:16 raw3.memprofraw:16-pie raw4.memprofraw:19 \
        raw5-twodumps.memprofraw:22 v0-llvm15.profdata:14 v1-llvm19.profdata:19 \
        v2-shortframes.profdata:19 v3-llvm19.profdata:19 v4-dataaccess-llvm22.profdata:22; do
        flat "$heap/shop-${pair%:*}" --binary "$heap/shop-clang${pair#*:}"
        expect_equal "$(cat err)" ''
        expect_json .total 26128
        expect_function 'shop::labels()' '[.self, .total, .file, .line]' '[768,768,"shop.cpp",91]'
        # This one exists only inlined, and into itself at that.
        expect_function 'shop::obtain(void* (*)(unsigned long), unsigned long)' .total 4000
    done
}

test_sites_have_the_lines_of_inlined_calls() {
    for file in ring-raw5.memprofraw ring-default-llvm22.profdata; do
        ok --format json --no-dedup --focus ring_drain "$heap/$file" --binary "$heap/ring-clang22"
        expect_json '[.rows[] | "\(.function):\(.line) \(.total)"] | join("|")' \
            'main:59 5000|ring_drain:41 5000|xmalloc:21 5000'
    done
}

test_details_tell_of_single_blocks() {
    flat "$heap/ring-raw5.memprofraw" --binary "$heap/ring-clang22"
    expect_function xmalloc '.details | [."min size", ."mean size" * 45 + 0.5, ."max size"] | map(floor)' \
        '[16,5640,1000]'
    flat "$heap/shop-raw1.memprofraw" --binary "$heap/shop-clang14"
    expect_function 'shop::labels()' '.details | [."min size", ."max size"]' '[64,null]'
}

test_without_a_binary_it_opens_and_says_how_to_get_names() {
    for file in shop-raw2.memprofraw shop-raw5-hist.memprofraw shop-v3-llvm19.profdata; do
        flat "$heap/$file"
        expect_in err '--binary FILE'
    done
    flat "$heap/shop-v4-named-llvm22.profdata"
    expect_function 'shop::labels()' .self 768
}

test_what_is_allocated_outside_the_program_is_accounted_for() {
    flat "$heap/shop-raw4.memprofraw"
    local everything
    everything=$(jq .total out)
    flat "$heap/shop-raw4.memprofraw" --binary "$heap/shop-clang19"
    expect_json '.total + .details."allocated outside the program"' "$everything"
}

test_the_wrong_binary_is_refused() {
    refuses 'its build id is' "$heap/shop-raw4.memprofraw" --binary "$heap/shop-clang22"
    refuses 'a different address or size' "$heap/shop-raw2.memprofraw" --binary "$heap/ring-clang22"
    refuses 'expected an ELF' "$heap/shop-raw4.memprofraw" --binary "$heap/shop.cpp"
    refuses 'absent: No such file' "$heap/shop-raw4.memprofraw" --binary absent
    head -c 9000 "$heap/shop-clang19" >short
    refuses 'cut short' "$heap/shop-raw4.memprofraw" --binary short
    flat "$heap/shop-v3-llvm19.profdata" --binary "$heap/ring-clang22"
    expect_in err 'check that --binary is the profiled program'
}

test_each_side_of_a_diff_finds_its_own_binary() {
    flat --diff "$heap/shop-raw3.memprofraw" "$heap/shop-raw4.memprofraw" \
        --binary "$heap/shop-clang19" --binary "$heap/shop-clang16-pie"
    expect_function 'shop::labels()' '[.old_self, .self]' '[768,768]'
    expect_json '[.rows[].status] | unique' '["both"]'
}

# In shop-clang19, nm has shop::labels() at 0x13d0, shop::gift_wrap() at 0x1380 and main at 0x14f0.
test_native_calls_of_hermes_are_named_by_their_distance_from_a_symbol() {
    printf '%s\n' 'Native call base offset 4shop6labels' '7 1 0 -0x00000050 NativeCall' \
        '2 1 0 0x00000120 NativeCall' '0 0 0 0x00000001 NativeCall' >calls
    flat calls --binary "$heap/ring-clang22" --binary "$heap/shop-clang19"
    expect_rows 'shop::gift_wrap(unsigned long) 7 7|main 2 2'
    refuses 'lacks the base symbol' calls --binary "$heap/ring-clang22"
    echo '1 1 1 0x00000121 NativeCall' >>calls
    refuses 'other offsets' calls --binary "$heap/shop-clang19"
}

run_tests
