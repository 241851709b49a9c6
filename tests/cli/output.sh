#!/usr/bin/env bash
# Exports, and where they are written.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

awkward_names() {
    printf '%s 1\n' 'm;-[NSView draw]' 'm;=1+1' 'm;a"b,c' 'm;<script>&]]>' $'m;\e[2J\xff\xc2\x9b' >a
}

many_rows() { awk 'BEGIN { for (i = 0; i < 20000; i++) print "main;function_" i, 1 }' >many; }

test_names_stay_text_in_json() {
    awkward_names
    ok --format json --sort input a
    expect_json '[.rows[1:5][].function]' '["-[NSView draw]","=1+1","a\"b,c","<script>&]]>"]'
    expect_in out '"\u001b[2J\ufffd\u009b"'
}

test_names_stay_text_in_csv() {
    awkward_names
    ok --format csv --sort input a
    expect_out <<'END'
depth,function,file,module,line,self,total,offset,group
0,m,,,,0,5,,false
1,"'-[NSView draw]",,,,1,1,,false
1,"'=1+1",,,,1,1,,false
1,"a""b,c",,,,1,1,,false
1,<script>&]]>,,,,1,1,,false
1,\x1b[2J\xff\u009b,,,,1,1,,false
END
}

test_no_control_reaches_any_output() {
    awkward_names
    mv a $'\e]0;title\a'
    local arguments
    for arguments in '--format text' '--format folded' '--format svg' '--format traceprof --period 1s' \
        --info '--peek .' $'--focus \e' $'--metric \e' $'missing\e'; do
        # shellcheck disable=SC2086  # options and their values
        run $arguments ./*title*
        cat out err >all
        [ -s all ]
        expect_not_in all $'\e'
        iconv -f UTF-8 -t UTF-8 all >/dev/null
    done
}

test_svg_places_frames_and_escapes_names() {
    printf 'main;<script>&]]> 30\nmain;draw 10\n' >a
    ok -o a.svg a
    expect_in a.svg '<svg x="0.000000%" y="34" width="75.000000%" height="17"><title>&lt;script&gt;&amp;]]&gt; (30, 75.0%; self 30)'
    expect_in a.svg '<svg x="75.000000%" y="34" width="25.000000%" height="17"><title>draw'
    expect_equal "$(grep -c '<script' a.svg)" 1
    ok --view flame a
    expect_out <a.svg
}

test_svg_of_a_diff_shows_what_is_gone() {
    printf 'm;a 1 3\nm;b 4 0\n' >both
    ok --format svg both
    grep -q 'width="50.0*%".*<title>b (4 -&gt; 0, -4 gone.*hsl(215' out
    grep -q 'width="50.0*%".*<title>a (1 -&gt; 3, +2 +200%.*hsl(2,' out
}

test_folded_loads_back_to_the_same_numbers() {
    printf ' 3\n;#main;f<[T; 2]> 0.25\nx;tiny 0.000001\n' >a
    ok -o b.folded --percent-threshold 50 a
    ok --format json b.folded
    expect_rows '[no frame] 3 3|#main 0 0.25|.f<[T: 2]> 0.25 0.25|x 0 1e-06|.tiny 1e-06 1e-06'
}

test_folded_names_that_end_in_numbers_do_not_load_back_as_a_diff() {
    printf 'main;worker 1 5\nmain;worker 2 6\nmain;idle 7\n' >a
    ok -o b.folded --ignore idle a
    ok --format json b.folded
    expect_rows 'main 0 11|.worker 2 6 6|.worker 1 5 5'
}

test_pprof_keeps_metrics_files_lines_and_fractions() {
    printf 'main (a.py:1);f (b.py:7) 1.5\nmain (a.py:2);f (b.py:7) 2\nsecret 8\n 4\n' >a
    ok -o a.pb.gz --period 2ms --ignore secret a
    gzip -dc a.pb.gz >a.pb
    expect_not_in a.pb secret
    ok --format json --no-dedup a.pb.gz
    expect_json '[.metric, .unit, .total]' '["time","ns",15000000]'
    ok --format folded --no-dedup --metric samples a.pb.gz
    expect_out <<<$' 4\nmain (a.py:1);f (b.py:7) 1.5\nmain (a.py:2);f (b.py:7) 2'
}

test_pprof_of_a_diff_opens_as_that_diff() {
    printf 'm;a 1 3\nm;b 4 0\n' >both
    ok -o both.pprof both
    ok --format folded both.pprof
    expect_out <both
    ok --format json "$data/pitfalls/pprof/diffbase.pb.gz"
    expect_json '[.rows[] | "\(.function) \(.delta_self / 1e6)"] | join("|")' 'main 0|a 100|b -50'
}

test_negative_values_are_refused_by_formats_that_cannot_hold_them() {
    echo '{"shared":{"frames":[{"name":"a"}]},"profiles":[{"type":"sampled","unit":"bytes","samples":[[0]],"weights":[-4]}]}' >freed
    ok -o freed.pprof freed
    refuses 'negative values' --format folded freed.pprof
    refuses 'negative values' --format svg freed.pprof
}

test_the_extension_decides_unless_a_format_is_named() {
    echo 'a;b 1' >a
    ok -o b.CSV a
    expect_in b.CSV 'depth,function'
    ok -o b.csv --format json a
    expect_in b.csv '"rows"'
    refuses 'text, json, csv or markdown' --peek a -o b.svg a
}

test_text_fits_a_terminal_and_is_uncut_in_a_pipe() {
    local name=a_function_whose_name_goes_on_and_on_for_longer_than_most_terminals_are_wide columns
    echo "main (main.py:1);$name (a_file_with_quite_a_long_name_of_its_own.py:7) 5" >a
    for columns in 20 50 80; do
        script -qec "stty cols $columns; '$NCPROF' --print --color never a" /dev/null | tr -d '\r' >out
        expect_in out main
        [ "$(wc -L <out)" -le "$columns" ]
    done
    expect_in out '  ...'
    ok a
    expect_in out "$name  a_file_with_quite_a_long_name_of_its_own.py"
}

test_a_closed_pipe_ends_quietly() {
    many_rows
    "$NCPROF" --format json many 2>err | head -1 >out
    expect_equal "${PIPESTATUS[0]}" 0
    [ ! -s err ]
}

test_a_failed_write_is_an_error_and_leaves_the_file_as_it_was() {
    many_rows
    refuses 'No space left on device' -o /dev/full many
    echo precious >kept.json
    (
        ulimit -f 8
        refuses 'kept.json: cannot write' -o kept.json many
    )
    expect_equal "$(cat kept.json)" precious
    expect_equal "$(find . -name '.ncprof-*')" ''
    refuses 'absent/b: cannot write' -o absent/b many
}

test_output_keeps_a_link_and_the_mode_of_what_it_replaces() {
    echo 'a;b 1' >a
    install -m 600 /dev/null private
    ln -s private link.folded
    ok -o link.folded a
    [ -L link.folded ]
    expect_equal "$(stat -c %a private) $(cat private)" '600 a;b 1'
}

test_output_never_replaces_an_input() {
    printf 'a (x.py:1);b 1\n' >a.folded
    refuses 'is one of the inputs' --hide b -o ./a.folded a.folded
    refuses 'is one of the inputs' -o a.folded <./a.folded
    touch app
    refuses 'is one of the inputs' --binary app -o app a.folded
    expect_in a.folded 'x.py'
}

test_colour_only_on_request_in_a_pipe() {
    printf 'm;a 1 3\nm;b 4 0\n' >both
    ok --color always both
    expect_in out $'\e[31m+2\e[m'
    ok both
    expect_not_in out $'\e'
}

test_a_byte_order_mark_in_a_name_survives_an_export() {
    printf 'main;\xef\xbb\xbfparse 3\n' >marked
    ok --format folded --show parse marked
    expect_equal "$(cat out)" '\ufeffparse 3'
}

run_tests
