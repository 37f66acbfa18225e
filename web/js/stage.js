// The board in its three modes: watch the solver's line, play your own, or edit the cells.

import { animate, draw, drawNothing, onResize, redraw, revealBadCell } from "#board";
import { byId, enable, write } from "#dom";
import { showGame } from "#game";
import { onGestures } from "#gestures";
import { onArrow, showArrows, showLine, valueIn } from "#moves";
import { playable, STARTING } from "#state";
import { explain, say } from "#words";

/**
 * @import { Editor } from "#editor"
 * @import { Engine } from "#engine"
 * @import { Search } from "#search"
 * @import { Progress, Question, State } from "#state"
 * @import { Store } from "#store"
 * @typedef {{ answer: Search, firstMoves: Search, hints: Search }} Searches
 */

const MOVE_EVERY = 700; // milliseconds

/** @param {State} state */
const movesOf = ({ board, doc }) => doc.games[board?.text ?? ""] ?? "";

export class Stage {
	#mode = "watch";
	#state = STARTING;
	/** @type {Progress | undefined} how far the solver's line has been watched */
	#watched;
	/** @type {Progress | undefined} what is on the screen, if that is the chosen board after some moves */
	#drawn;
	/** @type {number | undefined} set while the line plays by itself */
	#player;
	/** @type {Promise<void>} Steps along the line wait for one another, so that fast keys lose none. */
	#turn = Promise.resolve();
	#store;
	#rules;
	#editor;
	#searches;
	#changed;

	/**
	 * @param {Store} store
	 * @param {Engine} rules
	 * @param {Editor} editor
	 * @param {Searches} searches
	 * @param {() => void} changed must call show
	 */
	constructor(store, rules, editor, searches, changed) {
		this.#store = store;
		this.#rules = rules;
		this.#editor = editor;
		this.#searches = searches;
		this.#changed = changed;
		const back = () => this.#jump((moves) => moves.slice(0, -1));
		const next = () => this.#mode === "watch" && this.#jump((moves) => this.#line.slice(0, moves.length + 1));
		for (const button of byId("modes").querySelectorAll("button")) button.onclick = () => this.#enter(button.value);
		for (const id of ["first", "restart"]) byId(id).onclick = () => this.#jump(() => "");
		for (const id of ["back", "take-back"]) byId(id).onclick = back;
		byId("next").onclick = next;
		byId("run").onclick = () => (this.#player === undefined ? this.#run() : this.#jump((moves) => moves));
		byId("hints").onchange = changed;
		onArrow((move) => this.#play(move));
		onGestures((move) => this.#play(move), { Comma: back, KeyZ: back, Backspace: back, Period: next });
		onResize(() => (this.#editing ? editor.refit() : redraw()));
	}

	/** The board that is shown, unless it has a fault. */
	get position() {
		return this.#progress?.position ?? this.#state.board;
	}

	get #progress() {
		if (this.#mode === "edit") return undefined;
		return this.#mode === "play" ? this.#state.game : this.#watched;
	}

	get #editing() {
		return byId("board").querySelector("input") !== null;
	}

	get #line() {
		return this.#searches.answer.record?.moves ?? "";
	}

	/** @param {State} state */
	setState(state) {
		const { board, cells, doc } = state;
		const sameBoard = board?.text === this.#state.board?.text;
		if (!sameBoard) {
			this.#pause();
			this.#watched = board && { moves: "", position: board };
			this.#drawn = undefined;
		}
		// A game that comes back, with its board or by Undo, is shown, since an arrow in Watch would start another.
		const movesBefore = sameBoard ? movesOf(this.#state) : "";
		if (this.#mode === "watch" && movesOf(state) !== movesBefore) this.#mode = "play";
		this.#state = state;
		byId("stage").classList.toggle("faulty", !board && state !== STARTING);
		for (const id of ["height", "width", "clear"]) byId(id).toggleAttribute("disabled", !cells);
		if (!cells) drawNothing();
		else if (this.#mode === "edit") this.#editor.show(cells);
		else if (!board) draw(cells);
		const typingInCells = doc.drafts[state.draftKey] && byId("board").contains(document.activeElement);
		if (!typingInCells) revealBadCell();
	}

	/** @param {string} mode */
	async #enter(mode) {
		this.#pause();
		this.#mode = mode;
		if (mode === "edit") this.#drawn = undefined;
		await this.#store.settle();
	}

	/**
	 * A move of the user's own. In Watch, it starts a game from the board that is shown.
	 * @param {string} move
	 */
	#play(move) {
		const from = this.#mode === "watch" ? this.#watched : undefined;
		if (this.#mode === "edit" || (from && !playable(from, this.#state.query).includes(move))) return;
		this.#pause();
		this.#mode = "play";
		this.#changeGame((game, query) => {
			const start = from ?? game;
			return playable(start, query).includes(move) ? start.moves + move : game.moves;
		});
	}

	/** @param {(game: Progress, query?: Question) => string} change gives the game's new moves */
	#changeGame(change) {
		this.#store.change(({ doc, board, game, query }) => {
			if (!board || !game) return doc;
			const moves = change(game, query);
			return moves === game.moves ? doc : { ...doc, games: { ...doc.games, [board.text]: moves } };
		});
	}

	/**
	 * Goes to another place in the game or in the solver's line, which then stops playing by itself.
	 * @param {(moves: string) => string} change gives the moves to show, from the moves that are shown
	 */
	#jump(change) {
		this.#pause();
		if (this.#mode === "play") this.#changeGame((game) => change(game.moves));
		else if (this.#mode === "watch") this.#watch(change);
	}

	/** @param {(moves: string) => string} change */
	#watch(change) {
		this.#turn = this.#turn.then(async () => {
			const [{ board }, before] = [this.#state, this.#watched];
			if (!board || !before) return;
			const moves = change(before.moves);
			const position = await this.#rules.play(board.rows, moves);
			if (before === this.#watched) this.#watched = { moves, position };
			this.#changed();
		});
	}

	#run() {
		if (!this.#line) return;
		const atEnd = () => this.#watched?.moves === this.#line;
		const step = () => this.#watch((moves) => this.#line.slice(0, moves.length + 1));
		this.#player = window.setInterval(() => (atEnd() ? this.#jump((moves) => moves) : step()), MOVE_EVERY);
		if (atEnd()) this.#watch(() => "");
		else step();
	}

	#pause() {
		clearInterval(this.#player);
		this.#player = undefined;
	}

	/** @param {Progress} next */
	#draw(next) {
		const before = this.#drawn?.moves;
		const { moves, position } = next;
		this.#drawn = next;
		if (before === moves) return;
		if (before === moves.slice(0, -1)) animate(position.rows, moves.slice(-1), false);
		else if (before?.slice(0, -1) === moves) animate(position.rows, before.slice(-1), true);
		else draw(position.rows);
	}

	show() {
		const [mode, { board, boardFault }] = [this.#mode, this.#state];
		byId("stage").dataset.mode = mode;
		for (const button of byId("modes").querySelectorAll("button")) button.ariaPressed = String(button.value === mode);
		for (const controls of byId("stage").querySelectorAll("div[data-mode]"))
			controls.toggleAttribute("hidden", controls.getAttribute("data-mode") !== mode);
		write("cell-fault", boardFault ? explain({ ...boardFault, board: undefined, line: boardFault.row ? undefined : boardFault.line }) : "");
		byId("where").className = "";

		// The solver has found another line.
		if (board && !this.#line.startsWith(this.#watched?.moves ?? "")) this.#watched = { moves: "", position: board };
		if (this.#progress) this.#draw(this.#progress);
		if (mode !== "play") this.#searches.hints.clear();
		if (mode === "watch") this.#showWatch(this.#watched);
		else if (mode === "play") showGame(this.#state, this.#searches, (change) => this.#jump(change));
		else {
			write("where", "");
			write("caption", say("editHelp"));
		}
	}

	/** @param {Progress | undefined} watched */
	#showWatch(watched) {
		const { answer, firstMoves } = this.#searches;
		const [line, done, values] = [this.#line, watched?.moves.length ?? 0, firstMoves.record];
		const proved = answer.record?.exact;
		const movable = playable(watched, this.#state.query);
		showArrows(movable, (move) =>
			done === 0 && values
				? valueIn(values, move)
				: { text: firstMoves.running && done === 0 ? "…" : "", [proved ? "best" : "unproved"]: move === line[done] },
		);
		showLine(byId("line"), line, done, (to) => this.#jump(() => line.slice(0, to)));
		byId("line").classList.toggle("unproved", !proved);
		write("where", line ? say("moveOf", done, line.length) : "");
		const target = this.#state.query?.target;
		const about = target ? say("stepsHelp", target) : say("valuesHelp");
		const aboutLine = !proved ? "unprovedLineHelp" : movable ? "lineHelp" : "lineEndHelp";
		write("caption", done === 0 && values ? about : line ? say(aboutLine) : "");
		for (const id of ["first", "back"]) enable(byId(id), done > 0);
		enable(byId("next"), done < line.length);
		enable(byId("run"), line !== "");
		const playing = this.#player !== undefined;
		byId("run").title = say(playing ? "pause" : "run");
		byId("run").ariaLabel = byId("run").title;
		byId("run-icon").setAttribute("href", playing ? "#i-pause" : "#i-play");
	}
}
