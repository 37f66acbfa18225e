#!/usr/bin/env bash
# Lints, type-checks and tests the page and the module. On Debian with Go, Node 20
# and micromamba, it installs whatever else it needs. CHROMIUM and FIREFOX may give the paths of the browsers.
# `ci.sh calls` times the module instead, and `ci.sh picture` remakes docs/web.png.
set -euo pipefail
cd "$(dirname "$0")"
export CGO_ENABLED=0

# Chromium's headless shell has no windows to set up, so it runs the tests sooner than Chromium does.
[ -n "${CHROMIUM-}" ] || ../.ci/part install-debian >/dev/null
CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell)}
FIREFOX=${FIREFOX:-$(command -v firefox-esr)}
export CHROMIUM FIREFOX
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent

go run -trimpath . -o ../dist/web >/dev/null
go build -trimpath -o ../dist/web/ ../cmd/tilemax
if [ $# -gt 0 ]; then
	exec node "test/$1.js" "${@:2}"
fi

node_modules/.bin/biome ci --error-on-warnings
node_modules/.bin/tsc
# Only a build for WebAssembly sees this package. The linter includes go vet.
GOOS=js GOARCH=wasm GOFLAGS=-trimpath GOGC=400 ../scripts/lint.sh ./wasm
# In Node 20, the time limit is for a whole file of tests.
node --test --test-timeout=540000 --test-force-exit --test-concurrency=2 --test-reporter=spec test/*.test.js
