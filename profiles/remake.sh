#!/bin/sh
# Remakes the profiles here, and their picture.
# It needs Go and Graphviz, and about half a minute of an idle machine.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
command -v dot >/dev/null || { echo "the picture needs dot, from Graphviz" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# A static -trimpath build names no directory, and maps no system library.
CGO_ENABLED=0 go -C "$root" build -trimpath -o "$work/tilemax" ./cmd/tilemax
cd "$work"

# boards COUNT... prints that many boards of each family, in this order.
boards() {
	for family in dense20 half20 sparse20 low20 apart20 mixed8 classic4; do
		./tilemax gen --family "$family" --count "$1"
		shift
	done
}

record() {
	name=$1
	shift
	./tilemax solve --workers 1 --cpuprofile "$name-cpu.raw" --memprofile "$name-heap.raw" "$@" >/dev/null
}

# pprof records the program under the name given to it here, in place of its full path.
pprof() { go tool pprof -symbolize=none "$@"; }

# The counts give each family a like share of the time.
boards 20000 20000 30000 20000 10000 100000 600000 >batch.txt
./tilemax gen --family dense20 --count 6 >deep.txt
record batch --depth 5 batch.txt
record deep --depth 15 deep.txt

for name in batch-cpu batch-heap deep-cpu deep-heap; do
	pprof -proto tilemax "$name.raw" >"$name.pprof"
done
pprof -dot -nodecount=10 '-taghide=phase|board|stage' deep-cpu.pprof >deep-cpu.dot
dot -Tsvg deep-cpu.dot >deep-cpu.svg

cp ./*.pprof deep-cpu.svg "$root/profiles/"
