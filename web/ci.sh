#!/usr/bin/env bash
# Lints, type-checks and tests the page and the module. On Debian with Go, Node 20
# and micromamba, it installs whatever else it needs.
# `ci.sh bench` times the page instead, `ci.sh calls` the module, and `ci.sh picture` remakes docs/web.png.
set -euo pipefail
cd "$(dirname "$0")"
export CGO_ENABLED=0

missing=()
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
command -v "${FIREFOX:-firefox-esr}" >/dev/null || missing+=(firefox-esr)
if [ ${#missing[@]} -gt 0 ]; then
	apt-get update -qq
	apt-get install -y -qq "${missing[@]}"
fi
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent

go run -trimpath . -o ../dist/web >/dev/null
go build -trimpath -o ../dist/web/ ../cmd/tilemax
if [ $# -gt 0 ]; then
	exec node "test/$1.js" "${@:2}"
fi

npx biome ci --error-on-warnings
npx tsc
# Only a build for WebAssembly sees this package.
GOOS=js GOARCH=wasm go vet -trimpath ./wasm
GOOS=js GOARCH=wasm GOFLAGS=-trimpath ../scripts/lint.sh ./wasm
node --test --test-timeout=240000 --test-force-exit --test-concurrency=2 --test-reporter=spec test/*.test.js
