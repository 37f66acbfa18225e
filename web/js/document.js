// The document: all that the user has entered. A document never changes; an edit makes a new one.

/**
 * @import { Cells, ReadOptions } from "#engine"
 *
 * @typedef {{ depth: string, target: string, limit?: string }} Form a query as it is typed; `limit` is the depth before "No limit"
 *
 * @typedef {object} Doc
 * @property {string} text the boards, in any form that the command reads
 * @property {Uint8Array<ArrayBuffer>} [bytes] a file that is read in place of the text, because it is binary or very long
 * @property {ReadOptions} options
 * @property {Origin} origin
 * @property {number} chosen the index of a board
 * @property {Form} form the query of every board that brings none
 * @property {Record<string, Form>} ownForms what the user made of the queries that boards brought
 * @property {Record<string, Cells | undefined>} drafts by State.draftKey: edited cells that make no board, or that the text cannot hold
 * @property {Cells} [uncut] the chosen board with the rows and columns that were cut off, which come back when it grows
 * @property {Record<string, string>} games the moves played, by the board's text
 *
 * @typedef {object} Origin where the text came from
 * @property {number} [example] its index, until the text is changed
 * @property {string[]} [files] the names of the files that came together; only the first was read
 */

export const DEFAULT_DEPTH = "5";

/** @type {Doc} */
export const EMPTY = {
	text: "",
	options: {},
	origin: {},
	chosen: 0,
	form: { depth: DEFAULT_DEPTH, target: "" },
	ownForms: {},
	drafts: {},
	games: {},
};

/**
 * Replaces the whole text. What was set for the old text ends with the old text.
 * @param {Doc} doc
 * @param {string} text
 * @param {Origin} [origin]
 * @returns {Doc}
 */
export function withNewText({ form, games }, text, origin = {}) {
	return { ...EMPTY, form, games, text: text.replace(/\r*\n|\r/g, "\n"), origin }; // a text box has only "\n"
}

/**
 * Changes the text, the reading options or the chosen board.
 * @param {Doc} doc
 * @param {Partial<Doc>} change
 * @returns {Doc}
 */
export const withSource = (doc, change) => ({ ...doc, ...change, uncut: undefined });

/**
 * @param {Doc} a
 * @param {Doc} b
 */
export const sameSource = (a, b) => a.text === b.text && a.bytes === b.bytes && JSON.stringify(a.options) === JSON.stringify(b.options);

/**
 * @param {Doc} a
 * @param {Doc} b
 */
export function same(a, b) {
	const rest = (/** @type {Doc} */ doc) => JSON.stringify([doc.origin, doc.chosen, doc.form, doc.ownForms, doc.drafts, doc.games]);
	return sameSource(a, b) && rest(a) === rest(b);
}
