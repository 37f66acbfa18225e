#!/bin/sh
# Times the solver in the browser, or under Spark. Each installs what it needs, as CI does.
#
#   bench/hosts.sh [--update] page|spark   --update writes the table into docs/performance.md
. "$(dirname "$0")/common.sh"

spark() {
	echo '```text'
	(cd "$root" && cluster/env.sh python cluster/benchmark.py --count 50000 --seconds 30)
	echo '```'
}

case ${1-} in
page) publish page "$root/web/ci.sh" bench ;;
spark) publish spark spark ;;
*) echo "usage: bench/hosts.sh [--update] page|spark" >&2 && exit 2 ;;
esac
