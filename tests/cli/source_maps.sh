#!/usr/bin/env bash
# Finding source maps and applying them. The values for the recordings are those of
# @jridgewell/trace-mapping and metro-symbolicate.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

maps=$data/source-maps

# expect_function 'NAME FILE:LINE SELF TOTAL' ARGUMENT...
expect_function() {
    ok --format json --view flat "${@:2}"
    expect_json ".rows[] | select(.function == \"${1%% *}\") |
        \"\\(.function) \\(.file | sub(\".*/\"; \"\")):\\(.line) \\(.self) \\(.total)\"" "$1"
}

expect_mapped() {
    expect_function 'checkout main.ts:8 24 725' --metric samples "$@" "$maps/esbuild/esbuild.cpuprofile.gz"
}

expect_unmapped() {
    expect_function 'h app.js:1 24 725' --metric samples "$@" "$maps/esbuild/esbuild.cpuprofile.gz"
}

# one_function URL: a profile of "function f(" at the start of a script, with 4 samples.
one_function() {
    echo '{"nodes":[{"id":1,"hitCount":4,"callFrame":{"functionName":"f","url":"'"$1"'",' \
        '"lineNumber":0,"columnNumber":10}}]}'
}

# map_naming NAME [MORE]: a map in which that function is NAME, on line 3 of a.ts.
map_naming() {
    echo '{"version":3,"sources":["a.ts"],"names":["'"$1"'"],"mappings":"SAESA"'"${2:-}"'}'
}

test_functions_get_their_names_and_not_those_of_parameters() {
    expect_mapped --source-map "$maps/esbuild/app.js.map"
    expect_json '[.rows[] | select(.function | IN("applyTax", "roundCents", "größe", "k")) | .self]' '[45,35,35]'
    expect_function 'keepOrders main.ts:4 2285200 2285200' \
        --source-map "$maps/esbuild/app.js.map" "$maps/esbuild/esbuild.heapprofile.gz"
}

test_hermes_frames_are_named_by_the_place_that_ran() {
    expect_function 'drawRow feed.js:6 181 278' --source-map "$maps/hermes/release.map" "$maps/hermes/hermes-release.json.gz"
    expect_function 'drawRow feed.js:6 226 338' --source-map "$maps/hermes/index.bundle.map" "$maps/hermes/hermes-debug.json.gz"
    ok --source-map "$maps/hermes/index.bundle.map" --print "$maps/hermes/hermes-release.json.gz"
    expect_in err 'matches no script'
    expect_not_in out drawRow
}

test_a_map_is_found_by_comment_by_data_url_and_by_name() {
    mkdir comment inline beside alone
    { echo '//# sourceMappingURL=wrong.map' && echo '//# sourceMappingURL=../my%20map'; } >comment/app.js
    { echo ")]}'" && cat "$maps/esbuild/app.js.map"; } >'my map'
    echo "//# sourceMappingURL=data:application/json;base64,$(base64 -w0 "$maps/esbuild/app.js.map")" >inline/app.js
    echo '//# sourceMappingURL=https://example.invalid/app.js.map' >beside/app.js
    cp "$maps/esbuild/app.js.map" beside/
    cp "$maps/esbuild/app.js.map" alone/
    for folder in comment inline beside alone; do
        expect_mapped --source-dir $folder
        [ ! -s err ] || fail "$(cat err)"
    done
}

test_a_named_map_fits_by_its_name_or_its_file_key() {
    one_function 'https://example.invalid/js/my%20app.js?v=2' >p
    map_naming byName >'my app.js.map'
    map_naming byKey ',"file":"out/my app.js"' >other.json
    map_naming wrong >app.js.map
    expect_function 'byName a.ts:3 4 4' --source-map app.js.map --source-map 'my app.js.map' p
    expect_function 'byKey a.ts:3 4 4' --source-map other.json p
    ok --print --source-map app.js.map p
    expect_in err 'app.js.map matches no script'
}

test_of_maps_with_one_name_the_longer_ending_wins() {
    mkdir db web
    one_function file:///gone/web/index.js >p
    map_naming query >db/index.js.map
    map_naming serve >web/index.js.map
    expect_function 'serve a.ts:3 4 4' --source-map db/index.js.map --source-map web/index.js.map p
}

test_a_dependency_does_not_take_the_map_of_the_program() {
    mkdir left-pad
    one_function file:///gone/node_modules/left-pad/index.js >p
    map_naming mine >index.js.map
    map_naming pad >left-pad/index.js.map
    expect_function 'pad a.ts:3 4 4' --source-map left-pad/index.js.map p
    rm -r left-pad
    expect_function 'f index.js:1 4 4' --source-map index.js.map --source-dir . p
}

test_a_profile_inside_a_trace_is_mapped() {
    echo '[{"ph":"I","name":"CpuProfile","args":{"data":{"cpuProfile":'"$(one_function app.js)"'}}}]' >p
    map_naming parse >app.js.map
    expect_function 'parse a.ts:3 4 4' p
}

test_each_side_of_a_diff_takes_the_map_beside_it() {
    mkdir old new
    one_function file:///gone/app.js | tee p >old/p
    one_function file:///gone/app.js | sed 's/"f"/"g"/; s/:4,/:6,/; s/:10}/:12}/' >new/p
    map_naming parse >old/app.js.map
    map_naming parse | sed s/SAES/WAIS/ >new/app.js.map
    local both=(--source-map old/app.js.map --source-map new/app.js.map)
    ok --format json --view flat "${both[@]}" --diff old/p new/p
    expect_json '[.rows[] | [.function, .delta_self]]' '[["parse",2]]'
    expect_function 'f app.js:1 4 4' "${both[@]}" p
    expect_in err 'match equally well'
}

test_renames_see_the_original_names() {
    one_function app.js >p
    map_naming job_17 >app.js.map
    expect_function 'job a.ts:3 4 4' --rename '_\d+$=>' p
}

test_third_party_sources_are_noted_and_not_hidden() {
    one_function app.js >p
    map_naming hash ',"x_google_ignoreList":[0]' >app.js.map
    expect_function 'hash a.ts:3 4 4' p
    expect_in out third-party
}

test_a_damaged_map_is_skipped_with_a_warning() {
    head -c 3000 "$maps/esbuild/app.js.map" >app.js.map
    expect_unmapped --source-dir .
    expect_in err 'app.js.map: byte 3000: the JSON object is not closed'
    expect_unmapped --source-map missing.map
    expect_in err 'missing.map: No such file'
}

test_only_regular_files_are_read() {
    mkfifo app.js app.js.map
    expect_unmapped --source-dir .
    expect_unmapped --source-map app.js.map
    expect_in err 'not a regular file'
}

run_tests
