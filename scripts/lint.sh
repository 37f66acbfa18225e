#!/bin/sh
# Runs the project's version of golangci-lint.
#
#   scripts/lint.sh [PACKAGE...]
exec "$(dirname "$0")/tool.sh" golangci-lint 2.12.2 run --allow-parallel-runners "$@"
