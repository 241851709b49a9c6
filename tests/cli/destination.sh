#!/usr/bin/env bash
# -o damages no file and leaves nothing behind.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

stacks() { echo 'main;parse 30' >a; }

test_an_open_descriptor_is_appended_to() {
    stacks
    echo before >log
    "$NCPROF" --format folded -o /dev/stderr a 2>>log
    "$NCPROF" --format folded -o /dev/fd/3 a 3>>log
    expect_equal "$(paste -sd'|' log)" 'before|main;parse 30|main;parse 30'
}

test_links_are_kept() {
    stacks
    ln -s missing.folded dangling.folded
    ok -o dangling.folded a
    [ -L dangling.folded ]
    cmp missing.folded a
    echo old >one.folded
    ln one.folded two.folded
    ok -o one.folded a
    cmp two.folded a
}

test_the_owner_and_mode_are_kept() {
    stacks
    echo old >b.folded
    chmod 640 b.folded
    [ "$(id -u)" != 0 ] || chown 12345:12345 b.folded
    local before
    before=$(stat -c '%u %g %a' b.folded)
    ok -o b.folded a
    expect_equal "$(stat -c '%u %g %a' b.folded)" "$before"
}

test_the_configuration_is_not_replaced() {
    stacks
    echo 'top: 3' >mine.txt
    refuses 'is one of the inputs' --config mine.txt -o mine.txt a
}

test_the_name_says_how_to_compress_and_what_to_write() {
    stacks
    ok -o b.folded.gz a
    gzip -dc b.folded.gz | cmp - a
    ok -o b.folded.zst a
    zstd -dc b.folded.zst | cmp - a
    refuses 'does not write' -o b.html a
    [ ! -e b.html ]
}

test_a_signal_leaves_no_file() {
    awk 'BEGIN { for (i = 0; i < 30000; i++) printf "f%d;", i; print " 1" }' >deep
    mkdir to
    (
        ulimit -f 1
        "$NCPROF" -o to/b.json deep 2>err || true
    ) 2>/dev/null
    expect_equal "$(ls -A to)" ''
}

test_a_binary_that_no_loader_uses_is_refused() {
    stacks
    refuses '--binary' --binary missing a
}

test_json_keeps_utf8_in_any_locale() {
    echo 'main;größe 1' >a
    # The C library never frees its copy of LOCPATH.
    ASAN_OPTIONS=detect_leaks=0 LOCPATH=$PWD LC_ALL=C ok --format json a
    expect_json '.rows[1].function' größe
}

test_deep_recursion_is_printed_bottom_up_in_little_memory() {
    awk 'BEGIN { for (i = 0; i < 9000; i++) printf "%s{\"ph\":\"X\",\"name\":\"f\",\"ts\":%d,\"dur\":%d}", \
        i ? "," : "[", i, 2 * (9000 - i) }' >deep
    /usr/bin/time -f %M -o flat "$NCPROF" --format csv --view flat deep >out
    ASAN_OPTIONS=quarantine_size_mb=1 /usr/bin/time -f %M -o up "$NCPROF" --format csv --view bottom-up deep >out
    expect_equal "$(wc -l <out)" 9001
    [ $(($(cat up) - $(cat flat))) -lt 150000 ]
}

test_a_flame_graph_has_a_bounded_number_of_frames() {
    awk 'BEGIN { for (i = 0; i < 600; i++) { stack = stack "f" i ";"; print stack, 1 } }' >deep
    ok --format svg --view bottom-up deep
    expect_in out 'frames are left out'
    [ "$(grep -c '<title>' out)" -le 100001 ]
}

run_tests
