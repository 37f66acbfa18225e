// The card with the text: its box, its reading options, its faults and notices, and the choice among its boards.

import { NO_OPTIONS, withSource } from "#document";
import { byId, inputById, make, selectById, setValue, write } from "#dom";
import { EXAMPLES } from "#examples";
import { explain, say } from "#words";

/**
 * @import { Doc } from "#document"
 * @import { Message, ReadOptions } from "#engine"
 * @import { State } from "#state"
 * @import { Store } from "#store"
 */

const [box, size, exponents] = ["text", "size", "exponents"].map(inputById);
const [format, pick, examples] = ["format", "pick", "examples"].map(selectById);
const CHARACTER_WIDTH = 0.6; // of a monospaced font's size

/**
 * @param {Doc} doc
 * @param {Partial<ReadOptions>} change
 */
const withOptions = (doc, change) => withSource(doc, { options: { ...doc.options, ...change } });

/** @param {Store} store */
export function onSource(store) {
	box.oninput = async (event) => {
		const text = box.value;
		const emptied = text.trim() === "" ? { options: NO_OPTIONS, chosen: 0 } : {};
		store.type(box, ({ doc }) => withSource(doc, { text, bytes: undefined, origin: {}, ...emptied }));
		// After a keystroke, the caret must stay where it is.
		const { inputType, data } = /** @type {InputEvent} */ (event);
		if (inputType === "insertFromPaste" || data?.includes("\n")) revealFault(await store.settle());
	};
	size.oninput = () => {
		const change = { size: size.value.trim() };
		store.type(size, ({ doc }) => withOptions(doc, change));
	};
	const setOptions = (/** @type {Partial<ReadOptions>} */ change) => store.change(({ doc }) => withOptions(doc, change));
	format.onchange = () => setOptions({ format: format.value });
	exponents.onchange = () => setOptions({ exponents: exponents.checked });
	pick.onchange = () => {
		const chosen = pick.selectedIndex;
		store.change(({ doc }) => withSource(doc, { chosen }));
	};
}

/**
 * Scrolls to the text's fault, and selects the bad cell.
 * @param {State} state
 * @param {boolean} orLine also select the line of a fault that is in no cell
 */
export function revealFault({ doc, textFault, inspection }, orLine = false) {
	if (!textFault || box.value !== doc.text) return;
	byId("fault").scrollIntoView({ block: "nearest" });
	if (!inspection) return;
	const [start, end] = inspection.span;
	if (inspection.isCell || orLine) {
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
 * @returns {Partial<ReadOptions>}
 */
function optionsIn(flags) {
	const [, size] = /--size (\d+(?:x\d+)?)\b/.exec(flags) ?? [];
	const [, format] = /--input-format (\w+)/.exec(flags) ?? [];
	const [exponents, off] = /--exponents(=false)?/.exec(flags) ?? [];
	return { ...(size && { size }), ...(format && { format }), ...(exponents && { exponents: !off }) };
}

/** @param {Partial<ReadOptions>} options */
function nameOptions({ size, format = NO_OPTIONS.format, exponents }) {
	const names = [size && say("ofSize", size), format !== NO_OPTIONS.format && say("ofForm", format), exponents && say("ofExponents")];
	return names.filter(Boolean).join(", ");
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
const button = (textContent, onclick) => Object.assign(make("button", { type: "button", textContent }), { onclick });

/**
 * A message in words, with a button for each reading that it advises.
 * @param {Store} store
 * @param {State} state
 * @param {Message} message
 */
function paragraph(store, { reading }, message) {
	const words = explain({ ...message, board: reading.boards.length > 1 ? message.board : undefined });
	const buttons = (message.flags ?? []).map(optionsIn).flatMap((options) => {
		const names = options.exponents === false ? say("ofTiles") : nameOptions(options);
		return names ? [button(say("readWith", names), () => store.change((state) => withOptions(state.doc, options)))] : [];
	});
	return make("p", {}, words, ...buttons);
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
	const { doc, reading, textFault, inspection } = state;
	const faults = textFault ? [paragraph(store, state, textFault)] : [];
	if (inspection) faults[0].append(button(say("showFault"), () => revealFault(store.state, true)));
	if (reading.faults.length > 1) faults.push(make("p", {}, say("moreFaults", reading.faults.length - 1)));
	fillWith(byId("fault"), faults);
	box.ariaInvalid = String(Boolean(textFault));

	const [file, ...leftOut] = doc.origin.files ?? [];
	const remarks = [
		file && reading.boards.length > 0 && say(doc.bytes ? "fromUnshownFile" : "fromFile", file),
		leftOut.length > 0 && say("filesLeftOut", leftOut.join(", ")),
		reading.more && say("firstBoards", reading.boards.length),
		doc.origin.rewritten && say("rewritten"),
	];
	const notices = reading.notices.map((notice) => paragraph(store, state, notice));
	fillWith(byId("notice"), [...remarks.flatMap((remark) => (remark ? [make("p", {}, remark)] : [])), ...notices]);
}

/**
 * @param {Store} store
 * @param {State} state
 */
export function showSource(store, state) {
	const { doc, reading, index } = state;
	setValue(box, doc.text);
	if (size.value.trim() !== doc.options.size) size.value = doc.options.size;
	setValue(format, doc.options.format);
	exponents.checked = doc.options.exponents;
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

	fillWith(examples, [Object.assign(new Option(say("examples")), { hidden: true }), ...EXAMPLES.map(({ name }) => new Option(say(name)))]);
	examples.selectedIndex = (doc.origin.example ?? -1) + 1;
}
