#!/bin/sh
# Repeats the headline table: tilemax against baseline.cpp at depth 5, at depth 10,
# and at depth 10 with the portable kernel. It takes about five minutes on an idle machine.
#
#   bench/headline.sh [FLAG...]            print the tables; flags go to `tilemax bench`
#   bench/headline.sh --update [FLAG...]   also save bench/headline.txt and redraw docs/headline.svg
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
update=false
if [ "${1-}" = --update ]; then
	update=true
	shift
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

CGO_ENABLED=0 go -C "$root" build -trimpath -o "$work/tilemax" ./cmd/tilemax
"${CXX:-g++}" -std=c++17 -O3 -march=native -o "$work/baseline" "$root/bench/baseline.cpp"
cd "$work"

measure() {
	{ ./tilemax bench --against './baseline {depth}' "$@" || touch failed; echo; } | tee -a headline.txt
	test ! -e failed
}
measure --depth 5 "$@"
measure --depth 10 "$@"
measure --depth 10 "$@" --kernel portable

if $update; then
	go -C "$root" run ./bench/chart <headline.txt >headline.svg
	cp headline.txt "$root/bench/"
	cp headline.svg "$root/docs/"
fi
