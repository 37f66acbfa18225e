#!/bin/sh
# Runs a program from conda-forge. The first run installs it with micromamba, into the user's cache.
#
#   scripts/tool.sh NAME VERSION [ARG...]
set -eu
name=$1 version=$2
shift 2
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tilemax/$name-$version
if [ ! -x "$prefix/bin/$name" ]; then
	micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$name=$version" >&2
fi
exec "$prefix/bin/$name" "$@"
