#!/bin/sh
# Builds the archives of .goreleaser.yaml and the Python wheels into dist/, with their checksums. It publishes nothing.
#
#   scripts/release.sh [VERSION]   default: what git describe says
set -eu
cd "$(dirname "$0")/.."
VERSION=${1:-$(git describe --tags --always --dirty)}
case $VERSION in
-* | *[!A-Za-z0-9_.+-]*) echo "version $VERSION cannot be part of a file name" >&2 && exit 2 ;;
esac
extras=build/extras
export VERSION CGO_ENABLED=0
rm -rf "$extras"
mkdir -p "$extras/completions"

go run -trimpath ./web -o "$extras"
for pair in bash:tilemax.bash zsh:_tilemax fish:tilemax.fish powershell:tilemax.ps1; do
	go run -trimpath ./cmd/tilemax completion "${pair%:*}" >"$extras/completions/${pair#*:}"
done

# The licences of the code that is linked in, on any system.
for system in linux darwin windows; do
	echo "Go $(go env GOROOT)"
	GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/tilemax
done | sort -u | while read -r module folder; do
	licences=$(find "$folder/" -maxdepth 1 -type f \( -iname 'licen*' -o -iname 'notice*' \) | sort)
	# Some distributions of Go keep its licence elsewhere; golang.org/x/sys has the same text.
	[ -n "$licences" ] || [ "$module" = Go ] || { echo "$module has no licence file" >&2 && exit 1; }
	echo "$licences" | while read -r file; do
		[ -z "$file" ] || printf '==== %s: %s ====\n\n%s\n\n' "$module" "${file##*/}" "$(cat "$file")"
	done
done >"$extras/THIRD_PARTY_LICENSES"

scripts/tool.sh goreleaser 2.11.2 release --snapshot --clean

# A Python wheel for each command that goreleaser has built, in a folder such as tilemax_linux_amd64_v1.
for program in "$PWD"/dist/tilemax_*/tilemax*; do
	target=$(basename "$(dirname "$program")" | cut -d _ -f 2,3)
	TILEMAX_VERSION=$VERSION TILEMAX_PROGRAM=$program TILEMAX_TARGET=$target TILEMAX_LICENSES=$PWD/$extras/THIRD_PARTY_LICENSES \
		python/env.sh pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir dist ./python
done
cd dist
shasum -a 256 ./*.whl | sed 's|\./||' >>SHA256SUMS
