#!/usr/bin/env bash
# The source of bundled JavaScript.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

test_the_text_in_a_map_is_shown_with_the_ticks_of_its_lines() {
    echo 'a newer version' >a.ts
    # The script's lines 1, 2 and 3 come from the lines 1, 3 and 2.
    printf '%s' '{"version":3,"sources":["a.ts"],"mappings":"AAAA;AAEA;AADA",' \
        '"sourcesContent":["function f() {\nrare()\noften()"]}' >app.js.map
    echo '{"nodes":[{"id":1,"hitCount":4,"callFrame":{"functionName":"f","url":"app.js","lineNumber":0,' \
        '"columnNumber":10},"positionTicks":[{"line":2,"ticks":3},{"line":3,"ticks":1}]}]}' >profile
    start 80x24 profile
    press v
    await_rows '1 function f() {|1 25.0 1 2 rare()|3 75.0 3 3 often()'
    quit
}

run_tests
