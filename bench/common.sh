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

# ratios prints a Markdown table, with a column for each call of against.
ratios() {
	awk '
		$1 == "processor" { processor = substr($0, 12) }
		$1 == "build" { build = $2 }
		$1 == "kernel" { kernel = $2 }
		$1 == "depth" { head = head " Depth " $2 ", " kernel " |"; rule = rule "--:|"; n = 0 }
		$5 ~ /^[0-9.]+x$/ { name[++n] = $1; row[n] = row[n] " " $5 " (" $3 ") |" }
		$1 == "geometric" { name[++n] = $1 " " $2; row[n] = row[n] " " $3 " |" }
		END {
			print "| Family |" head "\n|---|" rule
			for (i = 1; i <= n; i++) print "| " name[i] " |" row[i]
			print "\nMeasured on " processor ", with " build "."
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
