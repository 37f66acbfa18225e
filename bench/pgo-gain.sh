#!/bin/sh
# Measures what a profile-guided build gains: it records a profile, builds with and
# without it, and runs the two in turn on every family. A ratio above 1 is a gain.
#
#   bench/pgo-gain.sh [--update] [FLAG...]   flags go to `tilemax bench`, such as --time 3s
#
# --update writes the table into docs/performance.md.
. "$(dirname "$0")/common.sh"
build plain -pgo=off
for family in $families; do
	./plain gen --family "$family" --count 30000 --seed 3 >shallow.txt
	./plain gen --family "$family" --count 100 --seed 3 >deep.txt
	./plain solve --workers 1 --depth 5 --cpuprofile "$family-5.pprof" shallow.txt >/dev/null
	./plain solve --workers 1 --depth 10 --cpuprofile "$family-10.pprof" deep.txt >/dev/null
done
go tool pprof -proto ./*.pprof >merged.pgo
build tilemax -pgo="$work/merged.pgo"

for depth in 5 10; do
	against './plain solve --workers 1 --depth {depth}' --depth "$depth" "$@" --kernel auto
done
publish pgo ratios
