// Edit mode: the board as a grid of fields.

import { fill, measure } from "#board";
import { byId, inputById, make, setValue } from "#dom";
import { label, paint, parseCell } from "#tile";
import { say } from "#words";

/**
 * @import { Doc } from "#document"
 * @import { Cells, Engine } from "#engine"
 * @import { State } from "#state"
 * @import { Store } from "#store"
 */

const MAX_SIDE = 32;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const [height, width] = ["height", "width"].map(inputById);

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(r: number, c: number) => number | string} cell
 * @returns {Cells}
 */
const grid = (rows, columns, cell) => Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => cell(r, c)));

/**
 * Leaves the field alone while the user has emptied it to type another number.
 * @param {HTMLInputElement} field
 * @param {number} side
 */
function showSide(field, side) {
	if (field.validity.valid || field !== document.activeElement) setValue(field, String(side));
}

export class Editor {
	/** @type {HTMLInputElement[][]} */
	#fields = [];
	#room = 0; // digits in a cell
	#store;
	#rules;

	/**
	 * @param {Store} store
	 * @param {Engine} rules
	 */
	constructor(store, rules) {
		this.#store = store;
		this.#rules = rules;
		for (const field of [height, width]) {
			field.onfocus = () => field.select();
			field.oninput = () => {
				if (field.valueAsNumber > MAX_SIDE) field.value = String(MAX_SIDE);
				const size = { [field.id]: field.valueAsNumber };
				if (field.validity.valid) store.type(field, (state) => this.#resized(state, size));
			};
			field.onblur = () => store.settle(); // a field that was left with no size gets the board's again
		}
		byId("clear").onclick = () => store.change(async (state) => ({ ...(await this.#mapped(state, () => 0)), uncut: undefined }));
	}

	/**
	 * Writes the cells into the text, or keeps them as a draft if the text cannot hold them.
	 * @param {State} state
	 * @param {Cells} cells
	 * @returns {Promise<Doc>}
	 */
	async #withCells({ doc, index, draftKey }, cells) {
		const mayFit = !doc.bytes && cells.flat().every((cell) => typeof cell === "number");
		const edited = mayFit && (await this.#rules.ask("edit", { ...doc.options, board: index + 1, rows: cells }, doc.text));
		if (!edited) return { ...doc, drafts: { ...doc.drafts, [draftKey]: cells } };
		return { ...doc, ...edited, origin: {}, drafts: { ...doc.drafts, [draftKey]: undefined } };
	}

	/**
	 * @param {State} state
	 * @param {(cell: number | string, r: number, c: number) => number | string} change
	 */
	#mapped(state, change) {
		const cells = state.cells?.map((row, r) => row.map((cell, c) => change(cell, r, c)));
		return cells ? this.#withCells(state, cells) : state.doc;
	}

	/**
	 * @param {State} state
	 * @param {{ height?: number, width?: number }} size
	 */
	async #resized(state, size) {
		const { cells, doc } = state;
		if (!cells) return doc;
		const uncut = grid(MAX_SIDE, MAX_SIDE, (r, c) => cells[r]?.[c] ?? doc.uncut?.[r][c] ?? 0);
		const resized = grid(size.height ?? cells.length, size.width ?? cells[0].length, (r, c) => uncut[r][c]);
		return { ...(await this.#withCells(state, resized)), uncut };
	}

	/** @param {Cells} cells */
	show(cells) {
		showSide(height, cells.length);
		showSide(width, cells[0].length);
		this.#showCells(cells);
	}

	/**
	 * Keeps the fields if the shape is the same, so that the focus and the caret stay.
	 * @param {Cells} cells
	 */
	#showCells(cells) {
		const fields = this.#fields;
		if (!fields[0]?.[0].isConnected || fields.length !== cells.length || fields[0].length !== cells[0].length) {
			this.#fields = cells.map((row, r) => row.map((_, c) => this.#makeField(r, c)));
			fill(this.#fields);
		}
		this.#room = measure(cells, false);
		for (const [r, row] of this.#fields.entries()) {
			for (const [c, field] of row.entries()) {
				field.ariaLabel = say("cell", r + 1, c + 1);
				const asTyped = field === document.activeElement && parseCell(field.value) === cells[r][c];
				if (asTyped) paint(field, cells[r][c], field.value);
				else this.#write(field, cells[r][c]);
			}
		}
	}

	/** Fits the fields to a new size of the cells, and leaves what is typed in them. */
	refit() {
		this.#showCells(this.#fields.map((row) => row.map((field) => parseCell(field.value))));
	}

	/**
	 * The field with the focus has all its digits, and the others may have a short form.
	 * @param {HTMLInputElement} field
	 * @param {number | string} cell
	 */
	#write(field, cell) {
		const focused = field === document.activeElement;
		field.value = cell === 0 ? "" : focused ? String(cell) : label(cell, this.#room);
		paint(field, cell, field.value);
		if (focused) field.select();
	}

	/**
	 * @param {number} r
	 * @param {number} c
	 */
	#makeField(r, c) {
		const field = make("input", { className: "tile", inputMode: "numeric", autocomplete: "off", maxLength: 24 });
		const rewrite = () => this.#write(field, parseCell(field.value));
		const send = () => {
			const typed = parseCell(field.value);
			paint(field, typed, field.value);
			this.#store.type(field, (state) => this.#mapped(state, (cell, row, column) => (row === r && column === c ? typed : cell)));
		};
		field.onfocus = rewrite;
		field.onblur = rewrite;
		field.oninput = send;
		field.onkeydown = (event) => {
			if (event.ctrlKey || event.metaKey) return;
			const step = STEPS[event.key];
			const tile = Number(parseCell(field.value)) || 0;
			if (step) {
				this.#fields[r + step[0]]?.[c + step[1]]?.focus();
			} else if (event.key === "Escape") {
				byId("edit-controls").focus(); // Tab would take up to 1024 steps to leave the grid
				event.stopPropagation(); // the search goes on
			} else if (event.key === "+" || event.key === "-") {
				const [doubled, halved] = [tile * 2 || 2, tile > 2 ? tile / 2 : 0];
				this.#write(field, event.key === "+" ? doubled : halved);
				send();
			} else return;
			event.preventDefault();
		};
		return field;
	}
}
