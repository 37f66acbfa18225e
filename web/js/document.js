// The document: all that the user has entered. A document never changes; an edit makes a new one.

/**
 * @import { Cells, Message, ReadOptions } from "#engine"
 *
 * @typedef {{ depth: string, target: string }} Form a query as it is typed
 *
 * @typedef {object} Doc
 * @property {string} text the boards, in any form that the command reads
 * @property {Uint8Array} [bytes] a file that is read in place of the text, because it is binary or very long
 * @property {ReadOptions} options
 * @property {Origin} origin
 * @property {number} chosen the index of a board
 * @property {Form} form the query of every board that brings none
 * @property {Record<string, Form>} ownForms what the user made of the queries that boards brought
 * @property {{ cells: Cells, fault: Message }} [draft] cells of the chosen board that make no board yet
 * @property {Cells} [uncut] the chosen board with the rows and columns that were cut off, which come back when it grows
 * @property {Record<string, string>} games the moves played, by the board's text
 *
 * @typedef {object} Origin where the text came from
 * @property {boolean} [given] from an example, a link or chance, and not changed since
 * @property {number} [example] its index
 * @property {string[]} [files] the names of the files that came together; only the first was read
 * @property {boolean} [rewritten] an edit of the cells could not keep the text's form
 */

/** @type {ReadOptions} */
export const NO_OPTIONS = { size: "", format: "auto", exponents: false };
export const DEFAULT_DEPTH = "5";

/** @type {Doc} */
export const EMPTY = {
	text: "",
	options: NO_OPTIONS,
	origin: {},
	chosen: 0,
	form: { depth: DEFAULT_DEPTH, target: "" },
	ownForms: {},
	games: {},
};

/**
 * Replaces the whole text. What was set for the old text ends with the old text.
 * @param {Doc} doc
 * @param {string} text
 * @param {Origin} origin
 * @returns {Doc}
 */
export function withNewText({ form, games }, text, origin) {
	return { ...EMPTY, form, games, text: text.replace(/\r*\n|\r/g, "\n"), origin }; // a text box has only "\n"
}

/**
 * Changes the text, the reading options or the chosen board. Cells that were typed for the board before are dropped.
 * @param {Doc} doc
 * @param {Partial<Doc>} change
 * @returns {Doc}
 */
export const withSource = (doc, change) => ({ ...doc, ...change, draft: undefined, uncut: undefined });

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
	const rest = (/** @type {Doc} */ doc) => JSON.stringify([doc.origin, doc.chosen, doc.form, doc.ownForms, doc.draft, doc.games]);
	return sameSource(a, b) && rest(a) === rest(b);
}
