// Edit mode: the board as a grid of fields. What is typed goes to Go's reader as it is.

import { fill } from "#board";
import { afterTyping, byId, make, messageOf, selectById, typed, write } from "#dom";
import { label, paint } from "#tile";
import { explain, say } from "#words";

/** @import { Engine, Position } from "#engine" */

const MAX_SIDE = 32;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Editor {
	/** @type {(number | string)[][]} */
	#cells = [];
	/** @type {HTMLInputElement[][]} */
	#fields = [];
	#unread = false;
	#changed = afterTyping(() => this.settle());
	#rules;
	#take;

	/**
	 * @param {Engine} rules
	 * @param {(board: Position | undefined) => void} take gets the board, or nothing if the cells make none
	 */
	constructor(rules, take) {
		this.#rules = rules;
		this.#take = take;
		const [height, width] = [selectById("height"), selectById("width")];
		/** @param {(r: number, c: number) => number | string} cell */
		const remake = (cell) => {
			this.draw(Array.from({ length: +height.value }, (_, r) => Array.from({ length: +width.value }, (_, c) => cell(r, c))));
			this.#unread = true;
			this.settle();
		};
		for (const select of [height, width]) {
			select.append(...Array.from({ length: MAX_SIDE }, (_, i) => new Option(String(i + 1))));
			select.onchange = () => remake((r, c) => this.#cells[r]?.[c] ?? 0);
		}
		byId("clear").onclick = () => remake(() => 0);
	}

	/** Has the cells read, and tells whether they make a board. */
	async settle() {
		if (!this.#unread) return true;
		this.#unread = false;
		try {
			this.#take(await this.#rules.play(this.#cells, ""));
			write("cell-fault", "");
			return true;
		} catch (error) {
			this.#unread = true;
			// Advice on flags follows the cause, and they do not apply to cells.
			write("cell-fault", explain(messageOf(error).split(";")[0]));
			this.#take(undefined);
			return false;
		}
	}

	/** @param {number[][]} rows */
	open(rows) {
		this.#unread = false;
		write("cell-fault", "");
		this.draw(rows);
	}

	/** @param {(number | string)[][]} cells */
	draw(cells = this.#cells) {
		this.#cells = cells.map((row) => [...row]);
		this.#fields = cells.map(() => []);
		selectById("height").value = String(cells.length);
		selectById("width").value = String(cells[0].length);
		const tiles = cells.map((row) => row.map((cell) => Number(cell) || 0));
		fill(tiles, (_, [r, c], room) => {
			this.#fields[r][c] = this.#field(r, c, room);
			return this.#fields[r][c];
		});
		this.#fields[0][0].tabIndex = 0;
	}

	/**
	 * Only the last field to have had the focus is a tab stop, so Tab leaves the grid.
	 * @param {number} r
	 * @param {number} c
	 * @param {number} room
	 */
	#field(r, c, room) {
		const field = make("input", { className: "tile", inputMode: "numeric", tabIndex: -1, ariaLabel: say("cell", r + 1, c + 1) });
		const tile = () => (Number.isInteger(Math.log2(Number(this.#cells[r][c]))) ? Number(this.#cells[r][c]) : 0);
		const show = (focused = false) => {
			field.value = tile() && !focused ? label(tile(), room) : String(this.#cells[r][c] || "");
			paint(field, tile(), field.value);
		};
		show();
		field.onblur = () => show();
		field.onfocus = () => {
			for (const other of this.#fields.flat()) other.tabIndex = other === field ? 0 : -1;
			show(true);
			field.select();
		};
		field.oninput = () => {
			this.#cells[r][c] = typed(field.value) || 0;
			paint(field, tile(), field.value);
			this.#unread = true;
			this.#changed();
		};
		field.onkeydown = (event) => {
			const step = STEPS[event.key];
			if (step) {
				this.#fields[r + step[0]]?.[c + step[1]]?.focus();
			} else if (["+", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) {
				this.#cells[r][c] = event.key === "+" ? tile() * 2 || 2 : tile() > 2 ? tile() / 2 : 0;
				show(true);
				field.dispatchEvent(new Event("input"));
			} else return;
			event.preventDefault();
		};
		return field;
	}
}
