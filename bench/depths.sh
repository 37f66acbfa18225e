#!/bin/sh
# Prints the time that one worker takes for the first board of each family, depth
# by depth, up to the first depth that takes over 10 seconds.
#
#   bench/depths.sh [--update]   --update writes the table into docs/performance.md
. "$(dirname "$0")/common.sh"
build tilemax

depths="5 10 12 14 16 18 20 25 30"
table() {
	echo "| Family | $(echo "$depths" | sed 's/ / | /g') | unlimited |"
	echo "|---|$(echo "$depths" | sed 's/[0-9][0-9]* */--:|/g')--:|"
	for family in $families; do
		./tilemax gen --family "$family" >board.txt
		row="| $family |" over=false
		for depth in $depths unlimited; do
			if $over && [ "$depth" != unlimited ]; then
				row="$row |"
			elif ./tilemax solve --workers 1 --timeout 10s --stats --depth "$depth" board.txt >/dev/null 2>stats.txt; then
				row="$row $(awk '$1 == "time" { printf "%.0f", 1000 * $2 }' stats.txt) |"
			else
				row="$row over |" over=true
			fi
		done
		echo "$row"
	done
}
publish depths table
