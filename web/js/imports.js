// What replaces the whole text: an example, chance, a file, a paste or a drop.

import { withNewText } from "#document";
import { byId, inputById, selectById } from "#dom";
import { EXAMPLES } from "#examples";
import { inField } from "#gestures";
import { revealFault } from "#source";
import { MOST_BYTES } from "#state";

/**
 * @import { Doc } from "#document"
 * @import { Engine } from "#engine"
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
	const board = text ?? (await rules.random(size, seed)).text;
	return { ...withNewText(doc, board, { given: true, example: index }), form: { depth, target } };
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
	const { text } = await rules.open(bytes);
	return text === undefined ? { ...withNewText(doc, "", origin), bytes } : withNewText(doc, text, origin);
}

/**
 * Whether pasted text takes the place of all the text, and is not left to the field that has the focus.
 * @param {ClipboardEvent} event
 * @param {string} pasted
 * @param {Doc} doc
 */
function replacesAll(event, pasted, doc) {
	if (!inField(event) || event.target instanceof HTMLSelectElement) return true;
	const severalCells = /[\s,;]/.test(pasted.trim());
	if (event.target !== box) return severalCells && byId("board").contains(/** @type {Node} */ (event.target));
	const outsideSelection = box.value.slice(0, box.selectionStart ?? 0) + box.value.slice(box.selectionEnd ?? 0);
	return outsideSelection.trim() === "" || (severalCells && Boolean(doc.origin.given) && box.value === doc.text);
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
	/** @param {string} text */
	const bringText = (text) => bring(({ doc }) => withNewText(doc, text, {}));

	selectById("examples").onchange = () => {
		const index = selectById("examples").selectedIndex - 1;
		store.change(({ doc }) => withExample(rules, doc, index));
	};
	byId("random").onclick = () =>
		store.change(async ({ doc, cells }) => {
			const size = cells ? `${cells.length}x${cells[0].length}` : "4";
			const { text } = await rules.random(size, Math.floor(Math.random() * 2 ** 32));
			return withNewText(doc, text, { given: true });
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
		if (pasted && replacesAll(event, pasted, store.state.doc)) bringText(pasted);
		else if (!pasted && files.length > 0) bringFiles(files);
		else return;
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
