// Where boards come from: typed or pasted text, a file, an example, or chance.

import { afterTyping, byId, inputById, messageOf, selectById, write } from "#dom";
import { EXAMPLES } from "#examples";
import { inField } from "#gestures";
import { explain, say } from "#words";

/** @import { Engine, Position, Query, Reading } from "#engine" */

const MOST_MIB = 16;

const [text, size, exponents, chooser] = ["text", "size", "exponents", "file"].map(inputById);
const [format, pick, examples] = ["format", "pick", "examples"].map(selectById);

export class Source {
	/** @type {Reading} */
	#reading = { boards: [], more: false, notices: [] };
	/** @type {File | undefined} read in place of the text */
	#file;
	#size = "4";
	#example = { index: -1, text: "" }; // the last that was chosen
	#control = new AbortController(); // a later input ends the reading of a slow one
	#rules;
	#take;

	/**
	 * @param {Engine} rules
	 * @param {(board: Position | undefined, query?: Query) => void} take gets the board, or nothing if the input has none
	 */
	constructor(rules, take) {
		this.#rules = rules;
		this.#take = take;
		const typing = afterTyping(() => this.#read());
		text.oninput = () => {
			this.#file = undefined;
			typing();
		};
		byId("options").oninput = typing;
		pick.onchange = () => this.#choose(pick.selectedIndex);
		examples.onchange = () => this.example(examples.selectedIndex - 1);
		byId("random").onclick = async () => this.load((await rules.random(this.#size, Math.floor(Math.random() * 2 ** 32))).text);
		byId("open").onclick = () => chooser.click();
		chooser.onchange = () => {
			this.#open(chooser.files?.[0]);
			chooser.value = ""; // so that the same file can be chosen again
		};
		addEventListener("paste", (event) => {
			// A cell takes one number, and more than that is a board.
			const pasted = event.clipboardData?.getData("text") ?? "";
			const inCell = event.target instanceof Node && byId("board").contains(event.target);
			if (!inField(event) || (inCell && /[\s,]/.test(pasted.trim()))) this.#receive(event, event.clipboardData);
		});
		addEventListener("dragover", (event) => {
			event.preventDefault();
			byId("drop").hidden = false;
		});
		for (const type of ["dragleave", "drop"]) addEventListener(type, () => byId("drop").toggleAttribute("hidden", true));
		addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
	}

	/** @param {number} index */
	async example(index) {
		const { text, size = "", seed = 0, query } = EXAMPLES[index];
		this.#example = { index, text: text ?? (await this.#rules.random(size, seed)).text };
		await this.load(this.#example.text, query);
	}

	/**
	 * @param {string} boardText in the judge's form
	 * @param {Query} [query]
	 */
	load(boardText, query) {
		this.#replace(boardText);
		return this.#read(query);
	}

	/** @param {Position} board was made in the editor */
	mirror(board) {
		this.#replace(board.text);
		this.#control.abort();
		this.#reading = { boards: [board], more: false, notices: [] };
		this.#size = `${board.rows.length}x${board.rows[0].length}`;
		this.show();
	}

	/**
	 * The reading options were for the text before, and could change the meaning of this one.
	 * @param {string} boardText
	 */
	#replace(boardText) {
		[text.value, this.#file, size.value, format.selectedIndex, exponents.checked] = [boardText, undefined, "", 0, false];
	}

	/**
	 * @param {Event} event
	 * @param {DataTransfer | null} data
	 */
	#receive(event, data) {
		event.preventDefault();
		// A spreadsheet's cells come as text, and also as a picture.
		const [pasted, file] = [data?.getData("text"), data?.files[0]];
		if (file && !(pasted && event.type === "paste")) this.#open(file);
		else if (pasted) {
			[text.value, this.#file] = [pasted, undefined];
			this.#read();
		}
	}

	/** @param {File | undefined} file */
	#open(file) {
		if (!file) return;
		this.#file = file;
		this.#read();
	}

	/** @param {Query} [query] */
	async #read(query) {
		this.#control.abort();
		this.#control = new AbortController();
		const [{ signal }, data] = [this.#control, this.#file ?? new Blob([text.value])];
		/** @type {Reading} */
		let reading;
		try {
			if (data.size > MOST_MIB << 20) throw new Error(say("tooLarge", MOST_MIB));
			const options = { size: size.value.trim(), format: format.value, exponents: exponents.checked };
			reading = await this.#rules.read(new Uint8Array(await data.arrayBuffer()), options, signal);
		} catch (error) {
			reading = { boards: [], more: false, notices: [], fault: { line: 0, cause: messageOf(error) } };
		}
		if (signal.aborted) return;
		this.#reading = reading;
		if (this.#file && reading.boards.length > 0) text.value = "";
		// The reader's advice names these options by their flags.
		if ([reading.fault?.cause, ...reading.notices].join().includes("--")) byId("options").setAttribute("open", "");
		pick.selectedIndex = 0;
		this.show();
		this.#choose(0, query);
	}

	/**
	 * @param {number} index
	 * @param {Query} [query]
	 */
	#choose(index, query) {
		const board = this.#reading.boards.at(index);
		if (board) this.#size = `${board.rows.length}x${board.rows[0].length}`;
		this.#take(board, query ?? board?.query);
	}

	show() {
		const { boards, more, notices, fault } = this.#reading;
		const place = [this.#file?.name, fault?.line && say("lineNumber", fault.line)].filter(Boolean);
		write("fault", fault ? [place.join(", "), explain(fault.cause)].filter(Boolean).join(": ") : "");
		text.ariaInvalid = String(Boolean(fault) && !this.#file);
		const read = this.#file && boards.length > 0 ? [say("fromFile", this.#file.name)] : [];
		write("notice", [...read, ...(more ? [say("firstBoards", boards.length)] : []), ...notices.map(explain)].join(" "));

		const chosen = Math.max(pick.selectedIndex, 0);
		pick.hidden = boards.length < 2 && !boards[0]?.name;
		pick.replaceChildren(...boards.map(({ name }, i) => new Option(say("boardOf", i + 1, boards.length) + (name ? ` · ${name}` : ""))));
		pick.selectedIndex = chosen;
		examples.replaceChildren(
			Object.assign(new Option(say("examples")), { hidden: true }),
			...EXAMPLES.map(({ name }) => new Option(say(name))),
		);
		examples.selectedIndex = text.value === this.#example.text ? this.#example.index + 1 : 0;
	}
}
