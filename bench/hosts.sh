#!/bin/sh
# Times the solver in the browser, from Python, or under Spark. Each installs what it needs, as CI does.
#
#   bench/hosts.sh [--update] page|python|share|spark
#
# share is the CPU time of reading and writing. --update writes the table into docs/performance.md.
. "$(dirname "$0")/common.sh"

spark() {
	echo '```text'
	(cd "$root" && cluster/env.sh python cluster/benchmark.py --count 50000 --seconds 30)
	echo '```'
}

# from_python MEASUREMENT FAMILY... runs the package's benchmark, from a fresh install.
from_python() {
	measurement=$1
	shift
	"$root/python/env.sh" python -m venv --system-site-packages --without-pip venv
	"$root/python/env.sh" venv/bin/python -m pip install --quiet --no-index --no-deps --no-build-isolation "$root/python" >&2
	echo '```text'
	for family in "$@"; do
		venv/bin/python "$root/python/benchmark.py" "$measurement" "$family"
	done
	echo '```'
}

page() {
	"$root/web/ci.sh" bench
	echo
	"$root/web/ci.sh" calls
}

case ${1-} in
page) publish page page ;;
python) publish python from_python package classic4 ;;
share) publish share from_python share classic4 dense20 ;;
spark) publish spark spark ;;
*) echo "usage: bench/hosts.sh [--update] page|python|share|spark" >&2 && exit 2 ;;
esac
