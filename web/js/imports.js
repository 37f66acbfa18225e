// What brings text in: an example, chance, a file, a paste or a drop.

import { withNewText } from "#document";
import { byId, inputById, selectById, toast } from "#dom";
import { EXAMPLES } from "#examples";
import { inField } from "#gestures";
import { revealFault } from "#source";
import { MOST_BYTES, read } from "#state";
import { say } from "#words";

/**
 * @import { Doc } from "#document"
 * @import { Engine, Reading } from "#engine"
 * @import { Change, Store } from "#store"
 */

const [box, chooser] = ["text", "file"].map(inputById);

/**
 * @param {Engine} rules
 * @param {Doc} doc
 * @param {number} index
 * @returns {Promise<Doc>}
 */
export async function withExample(rules, doc, index) {
	const { text, size = "", seed = 0, depth, target = "" } = EXAMPLES[index];
	const board = text ?? (await rules.ask("random", { size, seed }, ""));
	return { ...withNewText(doc, board, { example: index }), form: { depth, target } };
}

/**
 * @param {Engine} rules
 * @param {Doc} doc
 * @param {File[]} files
 * @returns {Promise<Doc>}
 */
async function withFile(rules, doc, files) {
	const origin = { files: files.map((file) => file.name) };
	// One byte over the limit is enough for the refusal. A folder cannot be read, and counts as an empty file.
	const start = files[0].slice(0, MOST_BYTES + 1);
	const bytes = new Uint8Array(await start.arrayBuffer().catch(() => new ArrayBuffer(0)));
	const text = await rules.ask("open", {}, bytes);
	return text === null ? { ...withNewText(doc, "", origin), bytes } : withNewText(doc, text, origin);
}

/** @param {string} text has several lines, or an array */
const hasRows = (text) => /[\r\n[]/.test(text.trim());

/**
 * Whether a text has whole boards. They may have bad cells, or need a reading option.
 * @param {string} text
 * @param {Reading} reading
 * @param {boolean} inCell In a cell, rows that make no square are a part of a board.
 */
function isWhole(text, { faults }, inCell) {
	if (inCell) return hasRows(text) && faults.every(({ kind, column }) => column || kind === "tiles-or-exponents");
	return faults.every(({ kind }) => (hasRows(text) ? kind !== "no-board" : kind === "table-or-board"));
}

/** @param {Doc} doc The box holds nothing of the user's: neither a change nor a selection. */
const holdsExample = (doc) => doc.origin.example !== undefined && box.value === doc.text && box.selectionStart === box.selectionEnd;

/** Makes rows that are pasted at the text's end start after a blank line. */
function makeRoomAtEnd() {
	const caret = box.selectionStart ?? 0;
	const before = box.value.slice(0, caret);
	if (before.trim() === "" || box.value.slice(caret).trim() !== "" || before.endsWith("\n\n")) return;
	box.setRangeText(before.endsWith("\n") ? "\n" : "\n\n", caret, caret, "end");
}

/**
 * @param {Store} store
 * @param {Engine} rules
 */
export function onImports(store, rules) {
	/** @param {Change} change */
	const bring = async (change) => {
		await store.change(change);
		revealFault(store.state);
	};
	/** @param {File[]} files */
	const bringFiles = (files) => bring(({ doc }) => withFile(rules, doc, files));
	const bringText = (/** @type {string} */ text, inCell = false) =>
		bring(async ({ doc }) => {
			const next = withNewText(doc, text);
			if (isWhole(text, await read(rules, next), inCell)) return next;
			toast(say("notWhole"));
			return doc;
		});

	selectById("examples").onchange = () => {
		const index = selectById("examples").selectedIndex - 1;
		store.change(({ doc }) => withExample(rules, doc, index));
	};
	byId("random").onclick = () =>
		store.change(async ({ doc, cells }) => {
			const size = cells ? `${cells.length}x${cells[0].length}` : "4";
			const seed = Math.floor(Math.random() * 2 ** 32);
			return withNewText(doc, await rules.ask("random", { size, seed }, ""));
		});
	byId("open").onclick = () => chooser.click();
	chooser.onchange = () => {
		if (chooser.files?.length) bringFiles([...chooser.files]);
		chooser.value = ""; // so that the same file can be chosen again
	};

	addEventListener("paste", (event) => {
		// A spreadsheet's cells come as text, and also as a picture.
		const pasted = event.clipboardData?.getData("text") ?? "";
		const files = [...(event.clipboardData?.files ?? [])];
		const oneWord = !/[\s,;[]/.test(pasted.trim());
		const inBox = event.target === box && !(hasRows(pasted) && holdsExample(store.state.doc));
		if (inBox && hasRows(pasted)) makeRoomAtEnd();
		if (!pasted && files.length > 0) bringFiles(files);
		else if (!pasted || inBox || (oneWord && inField(event))) return;
		else bringText(pasted, byId("board").contains(document.activeElement));
		event.preventDefault();
	});

	// A drag that starts in the page, such as of a selected number, is left to the browser.
	let fromPage = false;
	for (const type of ["dragstart", "dragend"]) {
		addEventListener(type, () => {
			fromPage = type === "dragstart";
		});
	}
	addEventListener("dragover", (event) => {
		if (fromPage) return;
		event.preventDefault();
		byId("drop").hidden = false;
	});
	addEventListener("dragleave", () => {
		byId("drop").hidden = true;
	});
	addEventListener("drop", (event) => {
		byId("drop").hidden = true;
		const files = [...(event.dataTransfer?.files ?? [])];
		const dropped = event.dataTransfer?.getData("text");
		const leftToBrowser = fromPage && files.length === 0;
		fromPage = false; // no dragend comes if the dragged text has left the page meanwhile
		if (leftToBrowser) return;
		event.preventDefault();
		if (files.length > 0) bringFiles(files);
		else if (dropped) bringText(dropped);
	});
}
