#!/bin/sh
# Times the solver in the browser, from Python, or under Spark. Each installs what it needs, as CI does.
#
#   bench/hosts.sh [--update] page|python|spark   --update writes the table into docs/performance.md.
. "$(dirname "$0")/common.sh"

spark() {
	echo '```text'
	(cd "$root" && cluster/env.sh python cluster/benchmark.py --count 50000 --seconds 30)
	echo '```'
}

package() {
	"$root/python/env.sh" python -m venv --system-site-packages --without-pip venv
	"$root/python/env.sh" venv/bin/python -m pip install --quiet --no-index --no-deps --no-build-isolation "$root/python" >&2
	echo '```text'
	venv/bin/python "$root/python/benchmark.py" package
	echo '```'
}

case ${1-} in
page) publish page "$root/web/ci.sh" bench ;;
python) publish python package ;;
spark) publish spark spark ;;
*) echo "usage: bench/hosts.sh [--update] page|python|spark" >&2 && exit 2 ;;
esac
