#!/bin/sh
# Lints and type-checks the Python package, and tests it from an installed wheel, outside the
# checkout. The tests also run the docs' recipes. Needs Linux, Go and micromamba.
set -eu
cd "$(dirname "$0")"
./env.sh ruff check .
./env.sh ruff format --check .
./env.sh mypy --config-file ../pyproject.toml --cache-dir ../.mypy_cache src hatch_build.py benchmark.py &
type_check=$!

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
./env.sh pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir "$work" .
./env.sh python -m venv --system-site-packages --without-pip "$work/venv"
"$work/venv/bin/python" -m pip install --quiet --no-index "$work"/tilemax-*.whl
cp -R tests hatch_build.py ../docs "$work"
env=$PWD/env.sh
cd "$work"
# shellcheck disable=SC2016 # the inner shell expands them
"$env" sh -c 'PATH=$PWD/venv/bin:$PATH exec python -m pytest -q --tb=short --durations=3 -W error tests "$@"' sh "$@"
wait "$type_check"
