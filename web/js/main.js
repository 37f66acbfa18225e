// Wires the page together. A view asks the store for a change, and the store renders every view from the new state.
// Go reads the text and makes every move, through #engine. An import map links the files: "#name" is js/name.js.

import { showAnswer } from "#answer";
import { byId, enable, toast, write } from "#dom";
import { Editor } from "#editor";
import { Engine } from "#engine";
import { onHistoryKeys } from "#gestures";
import { onImports, withExample } from "#imports";
import { fromAddress, linkTo, remember } from "#link";
import { applyPreferences } from "#preferences";
import { onQuestion, showQuestion } from "#question";
import { Search } from "#search";
import { onSource, showSource } from "#source";
import { Stage } from "#stage";
import { STARTING } from "#state";
import { Store } from "#store";
import { say } from "#words";

/** @import { State } from "#state" */

// Reading and moving have a worker of their own, as do hints, so that neither waits for a long search.
const program = JSON.parse(byId("program").textContent);
const [rules, solver, hinter] = [new Engine(program), new Engine(program), new Engine(program)];
const searches = { answer: new Search(solver, show), firstMoves: new Search(solver, show), hints: new Search(hinter, show) };

const store = new Store(rules, render);
const stage = new Stage(store, rules, new Editor(store, rules), searches, show);
let rendered = STARTING;

/** @param {State} state */
function render(state) {
	if (state !== rendered) remember(state);
	rendered = state;
	showSource(store, state);
	showQuestion(state);
	enable(byId("undo"), store.canUndo);
	enable(byId("redo"), store.canRedo);
	enable(byId("copy-link"), Boolean(linkTo(state)));
	enable(byId("copy-board"), Boolean(state.board));
	stage.setState(state);
	show();
}

/** Brings the searches up to date, and shows what they know. */
function show() {
	const { board, query } = rendered;
	const { answer, firstMoves } = searches;
	answer.ask(board, query && { ...query, moves: true });
	// The answer comes first, since the values of all four first moves can take much longer.
	const proved = answer.record?.exact;
	firstMoves.ask(board, proved ? { ...query, [query?.target ? "each_steps" : "each_move"]: true } : undefined);
	stage.show();
	showAnswer(answer, rendered);
	if (rendered === STARTING) {
		write("headline", say("starting"));
		write("detail", "");
	}

	const running = Object.values(searches).some((search) => search.running);
	if (!running && document.activeElement === byId("stop")) byId("solve").focus({ preventScroll: true });
	byId("stop").hidden = !running;
}

function solveAgain() {
	for (const search of Object.values(searches)) search.clear();
	show();
}

function stop() {
	for (const search of Object.values(searches)) search.stop();
	show();
}

/** @param {(state: State) => string | undefined} textOf */
async function copy(textOf) {
	const text = textOf(await store.settle());
	if (text === undefined) return toast(say("notCopied"));
	try {
		await navigator.clipboard.writeText(text);
		toast(say("copied"));
	} catch {
		prompt(say("copyByHand"), text); // a page that is served over plain HTTP has no clipboard
	}
}

function openAddress() {
	const linked = fromAddress(store.state.doc);
	store.change(({ doc }) => linked ?? withExample(rules, doc, 0));
}

applyPreferences(() => store.settle());
onSource(store, rules);
onImports(store, rules);
onQuestion(store, solveAgain);
const [undo, redo] = [() => store.undo(), () => store.redo()];
onHistoryKeys(undo, redo);
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("stop").onclick = stop;
addEventListener("keydown", (event) => event.key === "Escape" && stop());
byId("copy-link").onclick = () => copy(linkTo);
byId("copy-board").onclick = () => copy((state) => state.board && stage.position?.text);
addEventListener("hashchange", openAddress);
render(STARTING);
solver.play([[0]], ""); // starts the solver's worker while the first board is read
openAddress();
