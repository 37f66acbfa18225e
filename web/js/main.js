// Wires the page together: a board and a query go in, and three searches come back.

import { showAnswer } from "#answer";
import { byId, write } from "#dom";
import { Editor } from "#editor";
import { Engine } from "#engine";
import { fromHash, toHash } from "#link";
import { applyPreferences } from "#preferences";
import { getQuery, onQuestion, setQuery } from "#question";
import { Search } from "#search";
import { Source } from "#source";
import { Stage } from "#stage";
import { explain, say } from "#words";

/** @import { Position, Query } from "#engine" */

// Reading and moving have a worker of their own, as do hints, so that neither waits for a long search.
const program = JSON.parse(byId("program").textContent);
const [rules, solver, hinter] = [new Engine(program), new Engine(program), new Engine(program)];
const searches = { answer: new Search(solver, show), firstMoves: new Search(solver, show), hints: new Search(hinter, show) };

/** @type {Position | undefined} missing while the input has a fault */
let board;
let query = getQuery();
const link = new URL(location.href);

const editor = new Editor(rules, (edited) => {
	if (edited) source.mirror(edited);
	take(edited, true);
});
const stage = new Stage(rules, editor, searches);
const source = new Source(rules, (read, itsQuery) => {
	if (itsQuery) setQuery(itsQuery);
	take(read, false);
});

/**
 * @param {Position | undefined} next
 * @param {boolean} edited
 */
function take(next, edited) {
	board = next;
	if (board) stage.setBoard(board, edited);
	solve();
}

async function solve() {
	for (const search of Object.values(searches)) search.clear();
	query = getQuery();
	stage.setQuery(query);
	if (!board) return show();
	link.hash = toHash(board.text, query);
	try {
		history.replaceState(null, "", link);
	} catch {
		// Some frames forbid it, and Safari limits its rate. The button still copies the link.
	}
	// The answer comes first, since the values of all four first moves can take much longer.
	const { rows } = board;
	const answered = searches.answer.start(rows, { ...query, moves: true });
	stage.hint();
	if (!(await answered)) return;
	stage.hint();
	if (searches.answer.report?.record.exact)
		searches.firstMoves.start(rows, { ...query, [query.target ? "each_steps" : "each_move"]: true });
}

function stop() {
	const hadNoGoal = searches.answer.running && !query.target;
	for (const search of Object.values(searches)) search.stop();
	if (hadNoGoal) stage.hint();
	show();
}

function show() {
	showAnswer(searches.answer, query, board?.expected);
	stage.show();
	byId("stop").hidden = !Object.values(searches).some((search) => search.running);
	write("query-fault", explain(Object.values(searches).find((search) => search.error)?.error ?? ""));
}

let toastTimer = 0;

/** @param {string} text */
async function copy(text) {
	try {
		await navigator.clipboard.writeText(text);
		write("toast", say("copied"));
		clearTimeout(toastTimer);
		toastTimer = window.setTimeout(() => write("toast", ""), 2000);
	} catch {
		prompt(say("copyByHand"), text); // a page that is served over plain HTTP has no clipboard
	}
}

async function openLink() {
	const linked = fromHash(location.hash);
	await (linked ? source.load(linked.text, linked.query) : source.example(0));
	if (stage.position) return;
	// The link is bad, and there is no board before it to keep.
	stage.setBoard(await rules.play(Array(4).fill([0, 0, 0, 0]), ""), false);
	show();
}

applyPreferences(() => {
	source.show();
	stage.redraw();
	show();
});
onQuestion(solve, () => board?.largest ?? 0);
byId("stop").onclick = stop;
addEventListener("keydown", (event) => event.key === "Escape" && stop());
byId("copy-link").onclick = () => copy(link.href);
byId("copy-board").onclick = () => stage.position && copy(stage.position.text);
addEventListener("hashchange", openLink);
source.show();
stage.show();
write("headline", say("starting"));
solver.play([[0]], ""); // its worker starts while the first board is read
openLink();
