#!/bin/sh
# Measures single hard boards: how they share out among workers, and what one
# second finds. It takes about two minutes.
#
#   bench/hard.sh [--update]   --update writes the tables into docs/performance.md
. "$(dirname "$0")/common.sh"
build tilemax

# explained WORKERS DEPTH prints the nodes and the longest chain, over the boards of board-*.txt.
explained() {
	for board in board-*.txt; do
		GOMAXPROCS=$1 ./tilemax solve --workers "$1" --depth "$2" --explain "$board" 2>&1
	done | awk '$1 == "board" { nodes += $5 } /longest chain/ { chain += $NF } END { printf "%d %d ", nodes, chain }'
}

workers() {
	echo '| Boards | Depth | Nodes, one worker | With 64 | Longest chain | Model: 16 cores | 64 cores |'
	echo '|---|--:|--:|--:|--:|--:|--:|'
	for case in apart20/10 apart20/12 dense20/14 half20/16 dense20/16 dense20/18; do
		for seed in 1 2 3; do
			./tilemax gen --family "${case%/*}" --seed "$seed" >"board-$seed.txt"
		done
		{ explained 1 "${case#*/}" && explained 64 "${case#*/}"; } | awk -v name="${case%/*} | ${case#*/}" '
			function gain(cores) { return $1 / (($3 - $4) / cores + $4) }
			{ printf "| %s | %d | %.2fx | %.1f%% | %.1fx | %.1fx |\n", name, $1, $3 / $1, 100 * $4 / $3, gain(16), gain(64) }'
	done
}
publish workers workers

# passing NAME CONDITION FLAG... prints a row that counts the boards whose range, low..high, meets the condition.
passing() {
	printf '| %s |' "$1"
	condition=$2
	shift 2
	for seed in 1 2 3; do
		./tilemax gen --family dense20 --count 10 --seed "$seed" | ./tilemax solve --workers 1 --timeout 1s "$@" 2>/dev/null |
			awk -F '[.][.]' "{ low = \$1; high = \$NF; proved = NF == 1; n += $condition } END { printf \" %d |\", n }"
	done
	echo
}

second() {
	echo '| Of ten boards | Seed 1 | Seed 2 | Seed 3 |'
	echo '|---|--:|--:|--:|'
	passing 'Depth 30 finds 32768' 'low >= 32768' --depth 30
	passing 'Depth 52 is proved' proved --depth 52
	passing 'Unlimited depth finds a line of at most 60 moves to 65536' '(high != "no" && high <= 60)' --depth unlimited --target 65536
}
publish second second
