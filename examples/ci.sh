#!/bin/sh
# Lints, type-checks and tests the Python example, and runs docs/recipes.md. Needs Linux, Go and micromamba.
set -eu
cd "$(dirname "$0")"
../cluster/env.sh ruff check .
../cluster/env.sh ruff format --check .
../cluster/env.sh mypy --config-file= --strict client.py
../cluster/env.sh pytest "$@"
