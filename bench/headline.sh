#!/bin/sh
# Times tilemax against baseline.cpp at depth 5, at depth 10, and at depth 10 with
# each slower kernel. It takes about eight minutes on an idle machine.
#
#   bench/headline.sh [--update] [FLAG...]   flags go to `tilemax bench`
#
# --update writes the table into docs/performance.md, and redraws docs/headline.svg.
. "$(dirname "$0")/common.sh"
build tilemax
"${CXX:-g++}" -std=c++17 -O3 -march=native -o baseline "$root/bench/baseline.cpp"

# The baseline takes nearly all of that time. With less, tilemax would mostly be starting up.
against './baseline {depth}' --depth 5 --time 6s "$@"
against './baseline {depth}' --depth 10 --time 24s "$@"
if echo '[[2]]' | ./tilemax solve --kernel avx512 >/dev/null 2>&1; then
	against './baseline {depth}' --depth 10 --time 24s "$@" --kernel avx2
fi
against './baseline {depth}' --depth 10 --time 5s "$@" --kernel portable
publish headline ratios

if $update; then
	go -C "$root" run ./bench/chart <"$root/docs/performance.md" >headline.svg
	cp headline.svg "$root/docs/"
fi
