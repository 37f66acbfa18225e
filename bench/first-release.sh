#!/bin/sh
# Times tilemax against its first release, with one worker each. It takes about five minutes.
#
#   bench/first-release.sh [--update]   --update writes the table into docs/performance.md
. "$(dirname "$0")/common.sh"
build tilemax
build_first

compare() {
	against "./first solve --workers 1 --kernel $2 --depth {depth}" --depth "$1" --kernel "$2" --runs 5 --time 1s
}
compare 5 auto
compare 10 auto
if ./tilemax gen | ./tilemax solve --kernel avx512 >/dev/null 2>&1; then
	compare 10 avx2
fi
compare 10 portable
publish first-release ratios
