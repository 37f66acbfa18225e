#!/bin/sh
# Runs a command with the oldest Python that the package supports, and its tools, on PATH.
# The first run installs them from conda-forge with micromamba, into the user's cache.
#
#   python/env.sh COMMAND [ARG...]
set -eu
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tilemax/python-3.10
if [ ! -x "$prefix/bin/hatchling" ] || [ ! -x "$prefix/bin/jq" ]; then
	micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
		python=3.10 numpy pandas hatchling pip ruff mypy pytest jq >&2
fi
export PATH="$prefix/bin:$PATH"
exec "$@"
