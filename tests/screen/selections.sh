#!/usr/bin/env bash
# Times and labels through the ":" prompt.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"

write_run() {
    printf '%s [00%s] %s.000000: %s cycles:\n\t1 %s (/app)\n\n' \
        'app 7' 0 100 10 start 'app 7' 1 101 30 parse 'pool 8' 1 102 60 draw >run
}

test_a_range_and_a_label_narrow_every_view_and_can_be_undone() {
    write_run
    start 100x24 --view flat run
    enter : 'time 1s..'
    await_rows '60 66.7 60 66.7 draw app|30 33.3 30 33.3 parse app'
    await 'range 1s..'
    enter : 'label thread=app'
    await_rows '30 100.0 30 100.0 parse app'
    press u
    await_rows '60 66.7 60 66.7 draw app|30 33.3 30 33.3 parse app'
    enter : 'old-time ..1s'
    await 'cycles 10 -> 90'
    enter P view.txt
    await "--time 1s.. --old-time ..1s"
    quit
}

test_labels_can_be_listed_and_grouped_by() {
    write_run
    start 100x24 run
    enter : 'group-by cpu'
    await_selected '1 > draw'
    enter : 'view labels'
    await '90.0'
    await 'cpu = 1'
    enter : 'label tenant=a'
    await 'this profile has: cpu, input, thread, tid'
    quit
}

run_tests
