#!/usr/bin/env bash
# Runs the main tests of the Windows build under wine. It is too slow for CI.
# On Debian it needs the packages wine, wine64 and gcc-mingw-w64-x86-64.
#
#   scripts/wine.sh [FLAG...]
#
# The flags go to go test, as in -run Scripts/check. The tests of a language's
# sources run if WINEPATH names a folder that holds its Windows tools, such as python.exe.
set -euo pipefail
cd "$(dirname "$0")/.."
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/tilemax/wine WINEDEBUG=-all

# Go's runtime needs ProcessPrng, which wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$library" ]; then
	mkdir -p "$WINEPREFIX"
	wineboot --init
fi
if [ ! -e "$library" ]; then
	x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
C
fi

export GOOS=windows GOARCH=amd64
packages=(cmd/tilemax internal/process internal/judge/program internal/solve/outfile)

# Wine 8 lacks the call with which os.RemoveAll deletes, so every test would fail in
# its clean-up. Each package gets one more test file, which selects Go's older way.
overlay=$(mktemp -d)
trap 'rm -rf "$overlay"' EXIT
entries=
for package in "${packages[@]}"; do
	name=$(go list -f '{{.Name}}' "./$package")
	cat >"$overlay/$name.go" <<GO
package $name

import _ "unsafe"

//go:linkname deleteTheOlderWay internal/syscall/windows.TestDeleteatFallback
var deleteTheOlderWay bool

func init() { deleteTheOlderWay = true }
GO
	entries+="${entries:+,}\"$package/wine_test.go\":\"$overlay/$name.go\""
done
echo "{\"Replace\":{$entries}}" >"$overlay/files.json"

# replay_svg needs a symbolic link, and wine 8 reports success without making one.
go test -exec wine -overlay "$overlay/files.json" -ldflags=-checklinkname=0 -vet=off -count=1 -p 1 \
	-skip TestScripts/replay_svg "$@" "${packages[@]/#/./}"
