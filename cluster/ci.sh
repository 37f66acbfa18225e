#!/bin/sh
# Lints and type-checks the Spark job, and tests it on two executor processes. Needs Linux, Go and micromamba.
set -eu
cd "$(dirname "$0")"
./env.sh ruff check .
./env.sh ruff format --check .
./env.sh mypy --config-file ../pyproject.toml solve.py
./env.sh python -m pytest tests "$@"
