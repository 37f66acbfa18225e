#!/bin/sh
# Measures what default.pgo gains: the same source built with it and without it,
# run in turn on every family. A ratio above 1 is a gain.
#
#   profiles/pgo-gain.sh [FLAG...]   flags go to `tilemax bench`, such as --depth 10
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

export CGO_ENABLED=0
go -C "$root" build -trimpath -o "$work/tilemax" ./cmd/tilemax
go -C "$root" build -trimpath -pgo=off -o "$work/without-pgo" ./cmd/tilemax
cd "$work"

kernel=auto previous=
for word in "$@"; do
	case "$previous $word" in
	"--kernel "*) kernel=$word ;;
	*" --kernel="*) kernel=${word#*=} ;;
	esac
	previous=$word
done
./tilemax bench --against "./without-pgo solve --workers 1 --kernel $kernel --depth {depth}" "$@"
