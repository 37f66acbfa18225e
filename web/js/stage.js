// The board in its three modes: watch the solver's line, play your own, or edit the cells.

import { animate, draw, onResize } from "#board";
import { byId, enable, inputById, write } from "#dom";
import { onGestures } from "#gestures";
import { onArrow, showArrows, showLine, valueIn } from "#moves";
import { say } from "#words";

/**
 * @import { Editor } from "#editor"
 * @import { Engine, Position, Query } from "#engine"
 * @import { Search } from "#search"
 * @typedef {{ answer: Search, firstMoves: Search, hints: Search }} Searches
 */

const MOVE_EVERY = 700; // milliseconds

export class Stage {
	#mode = "watch";
	/** @type {Position | undefined} */
	#start;
	/** @type {Position | undefined} the start after #moves */
	#position;
	#moves = "";
	/** @type {Query} */
	#query = {};
	/** @type {number | undefined} set while the line plays by itself */
	#player;
	/** @type {Promise<void>} Moves wait for one another, so that fast keys lose none. */
	#turn = Promise.resolve();
	#rules;
	#editor;
	#searches;

	/**
	 * @param {Engine} rules
	 * @param {Editor} editor
	 * @param {Searches} searches
	 */
	constructor(rules, editor, searches) {
		this.#rules = rules;
		this.#editor = editor;
		this.#searches = searches;
		const back = () => this.#jump((moves) => moves.slice(0, -1));
		const next = () => this.#mode === "watch" && this.#jump((moves) => this.#line.slice(0, moves.length + 1));
		for (const button of byId("modes").querySelectorAll("button")) button.onclick = () => this.#enter(button.value);
		byId("first").onclick = byId("restart").onclick = () => this.#jump(() => "");
		byId("back").onclick = byId("undo").onclick = back;
		byId("next").onclick = next;
		byId("run").onclick = () => (this.#player === undefined ? this.#run() : this.#jump((moves) => moves));
		byId("hints").onchange = () => this.hint();
		onArrow((move) => this.#play(move));
		onGestures((move) => this.#play(move), { Comma: back, KeyZ: back, Backspace: back, Period: next });
		onResize(() => this.redraw());
	}

	get #line() {
		return this.#searches.answer.report?.record.moves ?? "";
	}

	/** The tile to make: the target, or the answer once its search has ended. 0 while there is none. */
	get #goal() {
		const { report, running, error } = this.#searches.answer;
		return error ? 0 : Number(this.#query.target ?? (running ? 0 : (report?.record.tile ?? 0)));
	}

	/**
	 * @param {Position} start
	 * @param {boolean} edited the editor shows it already
	 */
	setBoard(start, edited) {
		this.#pause();
		[this.#start, this.#position, this.#moves] = [start, start, ""];
		if (this.#mode !== "edit") draw(start.rows);
		else if (!edited) this.#editor.open(start.rows);
	}

	/** @param {Query} query */
	setQuery(query) {
		this.#query = query;
	}

	redraw() {
		if (this.#mode === "edit") this.#editor.draw();
		else if (this.#position) draw(this.#position.rows);
	}

	/** The board that is shown. */
	get position() {
		return this.#position;
	}

	/** Asks how many moves each direction still needs, if hints are wanted. */
	hint() {
		const [{ hints }, position, target] = [this.#searches, this.#position, this.#goal];
		hints.clear();
		if (this.#mode === "play" && inputById("hints").checked && position && position.largest < target) {
			hints.start(position.rows, { depth: this.#query.depth, target, each_steps: true });
		}
		this.show();
	}

	/** @param {string} mode */
	async #enter(mode) {
		const edited = this.#mode === "edit";
		// Leaving would lose cells that cannot be read yet.
		if (edited && !(await this.#editor.settle())) return;
		if (!this.#start || mode === this.#mode) return;
		this.#pause();
		this.#mode = mode;
		if (edited || mode === "edit") this.setBoard(this.#start, false);
		this.hint();
	}

	/** @param {string} move */
	#play(move) {
		if (this.#mode === "edit") return;
		this.#enter("play");
		this.#jump((moves) => (this.#position?.movable.includes(move) ? moves + move : moves));
	}

	/**
	 * A step of the user's own, which ends the playing of the line.
	 * @param {(moves: string) => string} change
	 */
	#jump(change) {
		this.#pause();
		this.#go(change);
	}

	/** @param {(moves: string) => string} change gives the moves to show, from those that are shown */
	#go(change) {
		this.#turn = this.#turn.then(async () => {
			const [start, before, after] = [this.#start, this.#moves, change(this.#moves)];
			if (!start || after === before) return this.show();
			const position = await this.#rules.play(start.rows, after);
			if (start !== this.#start || before !== this.#moves || this.#mode === "edit") return;
			[this.#position, this.#moves] = [position, after];
			if (after.slice(0, -1) === before) animate(position.rows, after.slice(-1), false);
			else if (before.slice(0, -1) === after) animate(position.rows, before.slice(-1), true);
			else draw(position.rows);
			this.hint();
		});
	}

	#run() {
		if (!this.#line) return;
		const step = () => this.#go((moves) => this.#line.slice(0, moves.length + 1));
		this.#player = window.setInterval(() => (this.#moves === this.#line ? this.#jump((moves) => moves) : step()), MOVE_EVERY);
		if (this.#moves === this.#line) this.#go(() => "");
		else step();
	}

	#pause() {
		clearInterval(this.#player);
		this.#player = undefined;
	}

	show() {
		const mode = this.#mode;
		byId("stage").dataset.mode = mode;
		for (const button of byId("modes").querySelectorAll("button")) button.ariaPressed = String(button.value === mode);
		for (const controls of byId("stage").querySelectorAll("div[data-mode]"))
			controls.toggleAttribute("hidden", controls.getAttribute("data-mode") !== mode);
		byId("where").classList.remove("won");
		if (!this.#position) return;
		if (mode === "watch") this.#showWatch(this.#position);
		else if (mode === "play") this.#showPlay(this.#position);
		else {
			write("where", "");
			write("caption", say("editHelp"));
		}
	}

	/** @param {Position} position */
	#showWatch({ movable }) {
		const { answer, firstMoves } = this.#searches;
		const [line, done, values] = [this.#line, this.#moves.length, firstMoves.report?.record];
		const proved = answer.report?.record.exact;
		// The solver has found another line, or the moves were the player's own.
		if (!line.startsWith(this.#moves)) this.#jump((moves) => (this.#line.startsWith(moves) ? moves : ""));
		showArrows(movable, (move) =>
			done === 0 && values
				? valueIn(values, move)
				: { text: firstMoves.running && done === 0 ? "…" : "", [proved ? "best" : "unproved"]: move === line[done] },
		);
		showLine(byId("line"), line, done, (to) => this.#jump(() => line.slice(0, to)));
		byId("line").classList.toggle("unproved", !proved);
		write("where", line ? say("moveOf", done, line.length) : "");
		const about = this.#query.target ? say("stepsHelp", this.#query.target) : say("valuesHelp");
		write("caption", done === 0 && values ? about : line ? say(proved ? "lineHelp" : "unprovedLineHelp") : "");
		for (const id of ["first", "back"]) enable(byId(id), done > 0);
		enable(byId("next"), done < line.length);
		enable(byId("run"), line !== "");
		const action = this.#player === undefined ? "play" : "pause";
		byId("run").ariaLabel = byId("run").title = say(action === "play" ? "run" : "pause");
		byId("run-icon").setAttribute("href", `#i-${action}`);
	}

	/** @param {Position} position */
	#showPlay({ movable, largest }) {
		const [{ report, running }, moves, goal] = [this.#searches.hints, this.#moves, this.#goal];
		showArrows(movable, (move) => (report ? valueIn(report.record, move) : { text: running ? "…" : "" }));
		showLine(byId("played"), moves, moves.length, (to) => this.#jump(() => moves.slice(0, to)));
		const won = goal > 0 && largest >= goal;
		const late = moves.length > Number(this.#query.depth);
		byId("where").classList.toggle("won", won && !late);
		write("where", won ? say("made", largest, moves.length) : say("playing", goal, moves.length, this.#query.depth));
		const waiting = inputById("hints").checked && goal === 0 && this.#searches.answer.running;
		write("caption", report || running ? say("hintsHelp", goal, this.#query.depth) : say(waiting ? "hintsWait" : "playHelp"));
		for (const id of ["restart", "undo"]) enable(byId(id), moves !== "");
	}
}
