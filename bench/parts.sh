#!/bin/sh
# Measures the parts: what each pruning rule saves, and the Go benchmarks that the manual quotes.
#
#   bench/parts.sh [--update]   --update writes the tables into docs/performance.md
. "$(dirname "$0")/common.sh"
export CGO_ENABLED=0

# benchmarks PACKAGE PATTERN TIME prints a row for each benchmark, with its own metrics or else its time.
benchmarks() {
	go -C "$root" test -run '^$' -bench "$2" -benchtime "$3" "$1" >results.txt
	echo '| Benchmark | Result |'
	echo '|---|---|'
	awk '/^Benchmark/ {
		sub(/^Benchmark/, "", $1); sub(/-[0-9]+$/, "", $1)
		result = ""
		for (i = NF > 4 ? 5 : 3; i < NF; i += 2) result = result (result ? ", " : "") $i " " $(i + 1)
		print "| " $1 " | " result " |"
	}' results.txt
}

publish rules go -C "$root" run ./internal/oracle/rules savings
publish two-cores benchmarks . TwoCores 4s
publish queries benchmarks . QueryCost 7x
publish short-calls benchmarks . ShortCalls 10x
publish one-call benchmarks . OneCall 1s
publish cache benchmarks . SharedCache 21x
publish reading benchmarks ./internal/input 'Read/^(sized|bare|csv|jsonl)$' 0.5s
publish process benchmarks . 'StartUp|PeakMemory|Move|Stop' 1s
