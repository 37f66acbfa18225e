# shellcheck shell=sh
# Sourced by the timing scripts. It takes a first argument --update, and moves to a scratch folder.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
update=false
if [ "${1-}" = --update ]; then
	update=true
	shift
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

export families="dense20 half20 sparse20 low20 apart20 mixed8 classic4"

# build NAME [FLAG...] builds the command as a release does.
build() {
	name=$1
	shift
	CGO_ENABLED=0 go -C "$root" build -trimpath "$@" -o "$work/$name" ./cmd/tilemax
}

# against COMMAND [FLAG...] runs `tilemax bench --against`, shows it on standard error, and keeps it for ratios.
against() {
	{ ./tilemax bench --against "$@" || touch failed; echo; } | tee -a against.txt >&2
	test ! -e failed
}

# ratios prints a Markdown table, with a column for each call of against, and the median of a family's runs in each cell.
ratios() {
	awk '
		function finish(    i, sum, middle) {
			if (!n) return
			for (i = 1; i <= n; i++) {
				middle = int((runs[i] + 1) / 2)
				row[i] = row[i] sprintf(" %.2fx (%s) |", ratio[i, middle], time[i, middle])
				sum += log(ratio[i, middle])
			}
			means = means sprintf(" %.2fx |", exp(sum / n))
		}
		$1 == "processor" { processor = substr($0, 12) }
		$1 == "build" { build = $2 }
		$1 == "kernel" { kernel = $2 }
		$1 == "depth" { finish(); head = head " Depth " $2 ", " kernel " |"; rule = rule "--:|"; n = 0 }
		$5 ~ /^[0-9.]+x$/ {
			if (!n || name[n] != $1) { name[++n] = $1; runs[n] = 0 }
			for (i = ++runs[n]; i > 1 && ratio[n, i - 1] > $5 + 0; i--) { ratio[n, i] = ratio[n, i - 1]; time[n, i] = time[n, i - 1] }
			ratio[n, i] = $5 + 0; time[n, i] = $3
		}
		END {
			finish()
			print "| Family |" head "\n|---|" rule
			for (i = 1; i <= n; i++) print "| " name[i] " |" row[i]
			print "| geometric mean |" means "\n\nMeasured on " processor ", with " build "."
		}' against.txt
}

# publish NAME COMMAND... prints what the command does. With --update, that also
# replaces the lines between <!-- NAME --> and <!-- /NAME --> in docs/performance.md.
publish() {
	section=$1 page=$root/docs/performance.md
	shift
	"$@" >section.md
	cat section.md
	$update || return 0
	awk -v first="<!-- $section -->" -v last="<!-- /$section -->" '
		$0 == last && inside { inside = 0; found = 1; print "" }
		!inside
		$0 == first { inside = 1; print ""; while ((getline <"section.md") > 0) print }
		END { exit !found }' "$page" >page.md || { echo "$page lacks the markers of $section" >&2 && exit 1; }
	cp page.md "$page"
}
