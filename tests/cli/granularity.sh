#!/usr/bin/env bash
# Rows by line, file, module and package, and further metrics as columns.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

write_python() {
    local web=/env/site-packages/web
    printf '%s\n' "main (/app/m.py:1);get ($web/a.py:5);parse ($web/b.py:7);hook (/app/m.py:9) 6" \
        "main (/app/m.py:2);get ($web/a.py:5) 3" "main (/app/m.py:2);get ($web/a.py:6) 1" >py
}

# Both calls of a.c's f go to b.c's g, which calls c.c's h.
write_graph() {
    printf '%s\n' 'events: Ir Misses' 'fl=a.c' 'fn=main' '1 10 1' 'cfn=f' 'calls=1 5' '2 90 9' \
        'fn=f' '5 20 4' 'cfl=b.c' 'cfn=g' 'calls=2 1' '+1 70 5' \
        'fl=b.c' 'fn=g' '1 25' 'fi=b.h' '40 5' 'fe=b.c' 'cfl=c.c' 'cfn=h' 'calls=4 1' '2 40 5' \
        'fl=c.c' 'fn=h' '1 40 5' >graph
}

test_calls_within_a_row_merge_and_a_stack_counts_once() {
    write_python
    ok --format json --granularity package py
    expect_rows 'app 0 10|.web 4 10|..app 6 6'
    expect_costs 'app 6 10|web 4 10' --granularity package py
    expect_costs '/app/m.py 6 10|/env/site-packages/web/a.py 4 10|/env/site-packages/web/b.py 0 6' \
        --granularity file py
}

test_lines_are_rows() {
    write_python
    ok --format json --view flat --granularity line py
    expect_json '[.rows[] | "\(.function):\(.line) \(.self) \(.total)"] | join("|")' \
        'hook:9 6 6|get:5 3 9|get:6 1 1|main:1 0 6|main:2 0 4|parse:7 0 6'
}

test_filters_see_functions_and_can_name_a_package() {
    write_python
    expect_costs 'app 6 6|web 0 6' --granularity package --focus '^hook$' py
    expect_costs 'hook 6 6|main 4 10' --hide '^web$@<package>' py
}

test_packages_of_each_language() {
    local name package
    while IFS='|' read -r name package; do
        printf 'x.y;%s 1\n' "$name" >one
        ok --format json --view flat --granularity package one
        expect_json '.rows[0].function' "$package"
    done <<'END'
java.util.HashMap.put|java.util
java/util/HashMap$Node.get|java/util
com.shop.Cart.<init>|com.shop
net/http.(*conn).serve|net/http
github.com/a/b.Map[go.shape.int].Get|github.com/a/b
runtime.gcBgMarkWorker.func2|runtime
main.server.Run|main
serde_json::de::from_str|serde_json
Outer$Inner::get|Inner
<alloc::vec::Vec<T> as core::ops::Drop>::drop|alloc
<T as core::any::Any>::type_id|core
<u64>::add (/rustc/5980/library/core/src/num.rs:4)|core
void llvm::sort<std::string>(std::string*)|llvm
std::vector<int>::operator<<(int)|std
App\Http\Kernel::handle|App
load (/usr/lib/python3.11/json/decoder.py:3)|json
run (/usr/lib/python3.11/threading.py:3)|threading
f (/x/node_modules/@babel/core/lib/a.js:1)|@babel/core
memcpy|[no package]
max<std::string>|[no package]
END
}

test_a_profile_without_the_names_is_refused_unless_that_is_a_default() {
    echo 'a;b 1' >plain
    refuses 'needs a profile that names modules' --granularity module plain
    echo 'granularity: module' >config.yaml
    expect_costs 'b 1 1|a 0 1' --config config.yaml plain
}

test_a_call_graph_stays_exact() {
    write_graph
    expect_costs 'c.c 40 40|a.c 30 100|b.c 30 70' --granularity file graph
    expect_json .estimate false
    ok --format json --view flat --granularity line --top 4 --sort total graph
    expect_json '[.rows[] | "\(.file):\(.line) \(.self) \(.total)"] | join("|")' \
        'a.c:2 0 90|a.c:6 0 70|b.c:2 0 40|c.c:1 40 40'
}

test_a_budget_judges_the_rows() {
    write_python
    sed 's/ 3$/ 3000/; s/ 6$/ 6000/; s/ 1$/ 1000/' py >old
    sed 's/ 1000$/ 3000/' old >new
    run --diff old new --granularity package --max-increase 20%
    expect_status 1
    expect_in out web
    expect_not_in out get
    ok --diff old new --granularity package --max-increase 60%
}

test_columns_hold_other_metrics_and_ratios() {
    write_graph
    ok --format json --view flat --column Misses --column Ir/Misses graph
    expect_json '[.rows[] | "\(.function) \(.["Misses:total"]) \(.["Ir/Misses:self"])"] | join("|")' \
        'h 5 8|g 5 null|f 9 5|main 10 10'
    ok --view flat --top 1 --column Ir/Misses graph
    expect_in out '8.00  h'
    refuses "the column 'Ir/Hits' is neither a metric" --column Ir/Hits graph
}

run_tests
