#!/bin/sh
# Runs a command with Spark, Java and the Python tools on PATH, and Spark bound to loopback.
# The first run installs them from conda-forge with micromamba, into TILEMAX_SPARK_ENV or the user's cache.
#
#   cluster/env.sh COMMAND [ARG...]
set -eu
prefix=${TILEMAX_SPARK_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/tilemax/spark-4.1.2}
if [ ! -x "$prefix/bin/spark-submit" ] || [ ! -x "$prefix/bin/java" ]; then
	micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
		python=3.12 pyspark=4.1.2 openjdk=17 ruff mypy pytest >&2
fi
export PATH="$prefix/bin:$PATH" JAVA_HOME="$prefix/lib/jvm"
export SPARK_HOME="$prefix/lib/python3.12/site-packages/pyspark" SPARK_SCALA_VERSION=2.13
export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
exec "$@"
