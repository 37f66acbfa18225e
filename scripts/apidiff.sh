#!/bin/sh
# Fails if a program written against the public packages of a release could stop compiling.
set -eu
releases="430811d bec6e2d"
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

for release in $releases; do
	mkdir "$work/$release"
	git -C "$root" archive "$release" | tar -x -C "$work/$release"

	# apidiff exits 0 whatever it finds. To show that it finds anything, the old package gets one more function.
	for package in board search cache; do
		printf 'package %s\nfunc Canary() {}\n' "$package" >"$work/$release/$package/canary.go"
		(cd "$work/$release" && ../apidiff -w ../old.api "./$package")
		changes=$(cd "$root" && "$work/apidiff" -incompatible "$work/old.api" "./$package")
		if [ "$changes" != "- Canary: removed" ]; then
			printf 'Package %s must differ from %s by the canary alone:\n%s\n' "$package" "$release" "$changes" >&2
			exit 1
		fi
	done
done
