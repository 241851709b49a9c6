#!/usr/bin/env bash
# package.sh BUILD-FOLDER: a release as its users meet it. The tarball is built with clang and as
# pure C, installed away from the source, and made to do its main job.
set -euo pipefail

build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
jobs=$(nproc)

make -C "$build" -s -j"$jobs" distcheck >"$scratch/log" 2>&1 || { tail -100 "$scratch/log" && false; }
mkdir "$scratch/source"
tar -C "$scratch/source" --strip-components=1 -xf "$build"/ncprof-*.tar.gz
cd "$scratch"
printf 'main;parse 30\nmain;draw 10\n' >tiny.folded
echo '[{"ph": "X", "name": "main", "ts": 0, "dur": 5, "pid": 1}]' >tiny.json

# install_as NAME [CONFIGURE-ARGUMENT]...
install_as() {
    mkdir "build-$1"
    (cd "build-$1" && ../source/configure --quiet --enable-werror --prefix="/opt/$1" "${@:2}" &&
        make -s -j"$jobs" install DESTDIR="$scratch" >/dev/null)
    "opt/$1/bin/ncprof" --no-config --format folded tiny.folded | cmp - tiny.folded
}

install_as clang CC=clang CXX=clang++
opt/clang/bin/ncprof --no-config --format folded tiny.json | grep -x 'main 5000' >/dev/null
share=opt/clang/share
grep -qF -- '\-\-prune\-from' $share/man/man1/ncprof.1
grep -qF 'prune\-from: REGEX' $share/man/man5/ncprof.yaml.5
opt/clang/bin/ncprof --no-config --config $share/doc/ncprof/example.yaml --dump-config >/dev/null
zsh -n $share/zsh/site-functions/_ncprof
[ "$(fish -c "source $share/fish/vendor_completions.d/ncprof.fish; complete -C 'ncprof --view bo'" | cut -f1)" = bottom-up ]
# shellcheck disable=SC2016  # for the inner shell to expand
[ "$(bash -c '. "$0"; COMP_WORDS=(ncprof --view bo) COMP_CWORD=2; _ncprof; echo "${COMPREPLY[*]}"' \
    $share/bash-completion/completions/ncprof)" = bottom-up ]

install_as pure --without-json --without-symbols
if ldd opt/pure/bin/ncprof | grep -E 'stdc\+\+|simdjson|libdw|libelf'; then false; fi
{ opt/pure/bin/ncprof --no-config tiny.json 2>&1 || true; } | grep -F -- --without-json >/dev/null
echo "package: sound"
