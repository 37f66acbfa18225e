// Derives from a document all that the views show: its boards, the chosen board, the query and the game.

import { EMPTY, sameSource } from "#document";
import { parseNumber, tileFrom } from "#tile";

/**
 * @import { Doc, Form } from "#document"
 * @import { Cells, Engine, Entry, Inspection, Message, Position, Reading } from "#engine"
 *
 * @typedef {{ depth: number | "unlimited", target?: number, timeout?: string }} Question a query that can be asked; its target is a tile
 * @typedef {{ moves: string, position: Position }} Progress moves from the chosen board, and where they lead
 *
 * @typedef {object} State
 * @property {Doc} doc
 * @property {Reading} reading
 * @property {number} index of the chosen board
 * @property {Entry} [entry] the chosen board as it was read
 * @property {string} draftKey names the chosen board as the text has it, so a draft ends when that board changes in the text
 * @property {boolean} [unsaved] the board is a draft, which the text cannot hold
 * @property {Position} [board] missing while the chosen board has a fault
 * @property {Cells} [cells] of the chosen board, also if some are bad
 * @property {Message} [boardFault] why the chosen board cannot be solved
 * @property {Message} [textFault] the chosen board's fault in the text, or else the text's first fault
 * @property {Inspection} [inspection] of textFault
 * @property {Form} form
 * @property {"badDepth" | "badTarget"} [formFault]
 * @property {Question} [query] missing while the form or the board's own query has a fault
 * @property {Progress} [game]
 */

const MOST_MIB = 16;
const MOST_READING = 60_000; // milliseconds; a small compressed file can hold a huge text
const BLANK = Array(4).fill([0, 0, 0, 0]); // the cells to start from when there is no text

export const MOST_BYTES = MOST_MIB << 20;

/** @type {State} */
export const STARTING = { doc: EMPTY, reading: { boards: [], more: false, faults: [] }, index: 0, draftKey: "", form: EMPTY.form };

/**
 * @param {Engine} rules
 * @param {Doc} doc
 * @returns {Promise<Reading>}
 */
export async function read(rules, doc) {
	const data = doc.bytes ?? new TextEncoder().encode(doc.text);
	if (data.length > MOST_BYTES) return { ...STARTING.reading, faults: [{ kind: "page-limit", want: MOST_MIB }] };
	try {
		return await rules.ask("read", doc.options, data, { signal: AbortSignal.timeout(MOST_READING) });
	} catch {
		return { ...STARTING.reading, faults: [{ kind: "unreadable" }] };
	}
}

/**
 * The key of a board's own query in Doc.ownForms, or "" if the board brought none.
 * @param {{ index: number, entry?: Entry }} state
 */
export const ownFormKey = ({ index, entry }) => (entry?.query ? `${index} ${JSON.stringify(entry.query)}` : "");

/**
 * As in the command, a board's own query replaces only the keys that it has.
 * @param {Doc} doc
 * @param {number} index
 * @param {Entry} [entry]
 * @returns {Form}
 */
function formOf(doc, index, entry) {
	const { depth, target, limit } = { ...doc.form, ...entry?.query };
	return doc.ownForms[ownFormKey({ index, entry })] ?? { depth: String(depth), target: String(target), limit };
}

/**
 * @param {Form} form
 * @param {string} [timeout]
 * @returns {Pick<State, "query" | "formFault">}
 */
function parseForm(form, timeout) {
	const depth = form.depth === "unlimited" ? "unlimited" : parseNumber(form.depth);
	if (depth === undefined) return { formFault: "badDepth" };
	if (form.target.trim() === "") return { query: { depth, timeout } };
	const target = parseNumber(form.target);
	return target ? { query: { depth, target: tileFrom(target), timeout } } : { formFault: "badTarget" };
}

/** @param {Question | undefined} query */
export const movesAllowed = (query) => (typeof query?.depth === "number" ? query.depth : Number.POSITIVE_INFINITY);

/**
 * The moves that can be played next.
 * @param {Progress | undefined} progress
 * @param {Question | undefined} query
 */
export const playable = (progress, query) => (progress && progress.moves.length < movesAllowed(query) ? progress.position.movable : "");

/** @param {Inspection} [inspection] */
function cellsIn(inspection) {
	/** @type {(r: number, c: number) => string | undefined} */
	const badCell = (r, c) => inspection?.bad.find(({ row, column }) => row === r + 1 && column === c + 1)?.cell;
	return inspection?.rows?.map((row, r) => row.map((tile, c) => badCell(r, c) ?? tile));
}

/**
 * @param {Cells} cells
 * @returns {Message | undefined}
 */
function firstBadCell(cells) {
	const at = cells.flat().findIndex((cell) => typeof cell === "string");
	if (at < 0) return undefined;
	const [r, c] = [Math.floor(at / cells[0].length), at % cells[0].length];
	const cell = String(cells[r][c]);
	return { kind: parseNumber(cell) === undefined ? "not-a-number" : "not-a-tile", row: r + 1, column: c + 1, cell };
}

/**
 * @param {Engine} rules
 * @param {Doc} doc
 * @param {State} before lends what has not changed
 * @returns {Promise<State>}
 */
export async function derive(rules, doc, before) {
	const reading = before !== STARTING && sameSource(doc, before.doc) ? before.reading : await read(rules, doc);
	const index = Math.max(Math.min(doc.chosen, reading.boards.length - 1), 0);
	const entry = reading.boards.at(index);
	const ownFault = entry ? reading.faults.find((fault) => fault.board === index + 1) : reading.faults[0];
	const textFault = ownFault ?? reading.faults.at(0);

	let inspection = textFault === before.textFault ? before.inspection : undefined;
	if (textFault?.line && !doc.bytes) inspection ??= await rules.ask("inspect", { ...doc.options, fault: textFault }, doc.text);

	const blank = doc.text.trim() === "" && !doc.bytes;
	const cellsRead = entry?.rows ?? (blank ? BLANK : cellsIn(inspection));
	const draftKey = `${index} ${JSON.stringify(cellsRead)}`;
	const draft = doc.drafts[draftKey];
	const cells = draft ?? cellsRead;
	const badCell = draft && firstBadCell(draft);
	const rows = badCell ? undefined : /** @type {number[][] | undefined} */ (draft ?? entry?.rows);
	const board = rows && (await rules.play(rows, "").catch(() => undefined)); // a draft's tiles may add up to too much
	const unsaved = Boolean(draft && board);
	const queryFault = entry?.rows && ownFault;
	const draftFault = board ? queryFault : (badCell ?? { kind: "too-large" });
	const boardFault = draft ? draftFault : ownFault;

	const form = formOf(doc, index, entry);
	const { query, formFault } = queryFault ? {} : parseForm(form, entry?.query?.timeout);

	const moves = board ? (doc.games[board.text] ?? "").slice(0, movesAllowed(query)) : "";
	const game = board && { moves, position: await rules.play(board.rows, moves) };
	return { doc, reading, index, entry, draftKey, unsaved, board, cells, boardFault, textFault, inspection, form, formFault, query, game };
}
