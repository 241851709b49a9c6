#!/usr/bin/env bash
# run.sh NCPROF FUZZER SECONDS [TARGET]...: fuzzes each target for so long, one on each core.
# Seeds are the files under tests/data that the target reads. To keep a finding as a test, copy it
# to tests/fuzz/found/TARGET/.
set -euo pipefail

ncprof=$1 fuzzer=$2 seconds=$3
shift 3
tests=$(cd "$(dirname "$0")/.." && pwd)
work=$(dirname "$fuzzer")

reads() {
    case $1 in
    config) [[ $2 == *.yaml ]] ;;
    any) true ;;
    *) "$ncprof" --no-config --loader "$1" --info "$2" >/dev/null 2>&1 ;;
    esac
}

fuzz() {
    local target=$1 corpus=$work/corpus/$1 seed
    mkdir -p "$corpus"
    while IFS= read -r seed; do
        if reads "$target" "$seed"; then cp "$seed" "$corpus/"; fi
    done < <(find "$tests/data" "$tests/../docs/example.yaml" -type f -size -64k)
    if FUZZ_SYMFS=$tests/data/perf-data/symfs FUZZ_TARGET=$target "$fuzzer" -max_total_time="$seconds" -max_len=16384 -timeout=20 \
        -artifact_prefix="$work/$target-" "$corpus" >"$work/$target.log" 2>&1; then
        echo "$target: $(tail -1 "$work/$target.log")"
    else
        echo "$target: FAILED, see $work/$target.log"
        return 1
    fi
}

# shellcheck disable=SC2046  # a word for each loader
[ $# -gt 0 ] || set -- any config $("$ncprof" --no-config --list-loaders | awk '$1 != "perf-data" { print $1 }')
export -f fuzz reads
export ncprof fuzzer seconds tests work
# shellcheck disable=SC2016  # for the inner shell to expand
printf '%s\n' "$@" | xargs -P"${FUZZ_JOBS:-$(nproc)}" -n1 bash -c 'fuzz "$0"'
