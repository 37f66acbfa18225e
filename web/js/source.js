// The card with the text: its box, its reading options, its faults and notes, and the choice among its boards.

import { withSource } from "#document";
import { byId, inputById, make, selectById, setValue, write } from "#dom";
import { EXAMPLES } from "#examples";
import { read } from "#state";
import { explain, say } from "#words";

/**
 * @import { Doc } from "#document"
 * @import { Engine, ReadOptions } from "#engine"
 * @import { State } from "#state"
 * @import { Store } from "#store"
 */

const [box, size, exponents] = ["text", "size", "exponents"].map(inputById);
const [format, pick, examples] = ["format", "pick", "examples"].map(selectById);
const CHARACTER_WIDTH = 0.6; // of a monospaced font's size

/**
 * @param {Doc} doc
 * @param {ReadOptions} change
 */
const withOptions = (doc, change) => withSource(doc, { options: { ...doc.options, ...change } });

/**
 * Chooses the first board that starts in a pasted part of the text, or else the board that the part is in.
 * @param {Engine} rules
 * @param {Doc} doc
 * @param {number} start
 * @param {number} end
 */
async function withPastedBoard(rules, doc, start, end) {
	const first = doc.text.slice(0, start).split("\n").length;
	const last = doc.text.slice(0, end).trimEnd().split("\n").length;
	const { boards, faults } = await read(rules, doc);
	const starting = boards.findIndex(({ line }) => line >= first && line <= last);
	const chosen = starting >= 0 ? starting : boards.findLastIndex(({ line }) => line < first);
	const lacksSize = faults.some(({ kind, line }) => kind === "no-size" && line === first);
	return { ...doc, chosen, text: lacksSize ? await withSizeLine(rules, doc, start, end) : doc.text };
}

/**
 * Gives a whole grid that is pasted among boards with size lines a size line too.
 * @type {(rules: Engine, doc: Doc, start: number, end: number) => Promise<string>}
 */
async function withSizeLine(rules, doc, start, end) {
	const { boards } = await read(rules, { ...doc, text: doc.text.slice(start, end) });
	const side = boards.length === 1 && boards[0].rows?.length;
	return side ? `${doc.text.slice(0, start)}${side}\n${doc.text.slice(start)}` : doc.text;
}

/**
 * @param {Store} store
 * @param {Engine} rules
 */
export function onSource(store, rules) {
	let start = 0;
	let replaced = false; // the reading options end with the text that they were set for
	box.onbeforeinput = () => {
		start = box.selectionStart ?? 0;
		const unselected = box.value.slice(0, start) + box.value.slice(box.selectionEnd ?? 0);
		replaced ||= box.value.trim() !== "" && unselected.trim() === "";
	};
	box.oninput = (event) => {
		const [text, from, to] = [box.value, start, box.selectionEnd ?? 0];
		/** @param {Doc} doc */
		const typed = (doc) => {
			const emptied = text.trim() === "";
			const options = replaced || emptied || doc.bytes ? {} : doc.options;
			replaced = false;
			return withSource(doc, { text, options, bytes: undefined, origin: {}, chosen: emptied ? 0 : doc.chosen });
		};
		if (event.inputType === "insertFromPaste") store.change(({ doc }) => withPastedBoard(rules, typed(doc), from, to));
		else store.type(box, ({ doc }) => typed(doc));
	};
	size.oninput = () => {
		const change = { size: size.value.trim() };
		store.type(size, ({ doc }) => withOptions(doc, change));
	};
	const setOptions = (/** @type {ReadOptions} */ change) => store.change(({ doc }) => withOptions(doc, change));
	format.onchange = () => setOptions({ format: format.value });
	exponents.onchange = () => setOptions({ exponents: exponents.checked });
	pick.onchange = () => {
		const chosen = pick.selectedIndex;
		store.change(({ doc }) => withSource(doc, { chosen }));
	};
}

/**
 * Scrolls to the text's fault.
 * @param {State} state
 * @param {boolean} select also gives the box the focus, and selects the bad cell or line
 */
export function revealFault({ doc, textFault, inspection }, select = false) {
	if (!textFault || box.value !== doc.text) return;
	byId("fault").scrollIntoView({ block: "nearest" });
	if (!inspection) return;
	const [start, end] = inspection.span;
	if (select) {
		box.focus();
		box.setSelectionRange(start, end);
	}
	// Browsers do not scroll to a selection that a script makes.
	const lines = doc.text.slice(0, start).split("\n");
	const { lineHeight, fontSize } = getComputedStyle(box);
	const indent = lines[lines.length - 1].replaceAll("\t", "    ").length; // style.css sets the tab's width
	box.scrollTop = lines.length * Number.parseFloat(lineHeight) - box.clientHeight / 2;
	box.scrollLeft = indent * CHARACTER_WIDTH * Number.parseFloat(fontSize) - box.clientWidth / 2;
}

/**
 * The reading options that the reader's advice stands for.
 * @param {string} flags such as "--size 3x4"
 * @returns {ReadOptions}
 */
function optionsIn(flags) {
	const [, size] = /--size (\d+(?:x\d+)?)\b/.exec(flags) ?? [];
	const [, format] = /--input-format (\w+)/.exec(flags) ?? [];
	const [exponents, off] = /--exponents(=false)?/.exec(flags) ?? [];
	const depth = flags.includes("--depth");
	return { ...(size && { size }), ...(format && { format }), ...(exponents && { exponents: !off }), ...(depth && { depth }) };
}

/** @param {ReadOptions} options */
function nameOptions({ size, format = "auto", exponents, depth }) {
	const cells = exponents !== undefined && say(exponents ? "ofExponents" : "ofTiles");
	const names = [size && say("ofSize", size), format !== "auto" && say("ofForm", format), cells, depth && say("ofDepth")];
	return names.filter(Boolean).join(", ");
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
const button = (textContent, onclick) => Object.assign(make("button", { type: "button", textContent }), { onclick });

/**
 * The button for a flag that the reader advises.
 * @param {Store} store
 * @param {string} flag
 */
function flagButton(store, flag) {
	const options = optionsIn(flag);
	const [, depth] = /--depth (\w+)/.exec(flag) ?? [];
	/** @param {State} state */
	const change = ({ doc }) => ({ ...withOptions(doc, options), form: { ...doc.form, depth: depth ?? doc.form.depth } });
	return button(say("readWith", depth ? say("ofMoves", depth) : nameOptions(options)), () => store.change(change));
}

/**
 * Leaves equal content alone, so that a button keeps the focus and a screen reader does not repeat itself.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function fillWith(parent, children) {
	if (parent.textContent !== children.map((child) => child.textContent).join("")) parent.replaceChildren(...children);
}

/**
 * @param {Store} store
 * @param {State} state
 */
function showMessages(store, state) {
	const { doc, reading, unsaved, textFault, inspection } = state;
	const buttons = (textFault?.flags ?? []).map((flag) => flagButton(store, flag));
	if (inspection) buttons.push(button(say("showFault"), () => revealFault(store.state, true)));
	const board = reading.boards.length > 1 ? textFault?.board : undefined;
	const faults = textFault ? [make("p", {}, explain({ ...textFault, board }), ...buttons)] : [];
	if (reading.faults.length > 1) faults.push(make("p", {}, say("moreFaults", reading.faults.length - 1)));
	fillWith(byId("fault"), faults);
	box.ariaInvalid = String(Boolean(textFault));

	const [file, ...leftOut] = doc.origin.files ?? [];
	const remarks = [
		file && reading.boards.length > 0 && say(doc.bytes ? "fromUnshownFile" : "fromFile", file),
		leftOut.length > 0 && say("filesLeftOut", leftOut.join(", ")),
		reading.more && say("firstBoards", reading.boards.length),
		unsaved && say("notInText"),
	];
	write("notice", remarks.filter(Boolean).join(" "));
}

/**
 * @param {Store} store
 * @param {State} state
 */
export function showSource(store, state) {
	const { doc, reading, index } = state;
	setValue(box, doc.text);
	if (size.value.trim() !== doc.options.size) size.value = doc.options.size ?? "";
	setValue(format, doc.options.format ?? "auto");
	exponents.checked = doc.options.exponents ?? false;
	write("options-set", nameOptions(doc.options));
	showMessages(store, state);

	const { boards, faults } = reading;
	const bad = new Set(faults.map((fault) => fault.board));
	const names = boards.map(({ name }, i) => [say("boardOf", i + 1, boards.length), name, bad.has(i + 1) && say("hasFault")]);
	fillWith(
		pick,
		names.map((parts) => new Option(parts.filter(Boolean).join(" · "))),
	);
	pick.hidden = boards.length < 2 && !boards[0]?.name;
	pick.selectedIndex = index;

	fillWith(examples, [
		Object.assign(new Option(say("examples")), { hidden: true, disabled: true }),
		...EXAMPLES.map(({ name }) => new Option(say(name))),
	]);
	examples.selectedIndex = (doc.origin.example ?? -1) + 1;
}
