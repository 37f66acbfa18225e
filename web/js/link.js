// The page's address. A link holds a board and its query: #board=2_2-2_0-4&depth=5&target=8
// The board is the judge's form, with "_" for a line's end and "-" for a space.

import { DEFAULT_DEPTH, EMPTY, withNewText } from "#document";
import { digitsOf } from "#tile";

/**
 * @import { Doc } from "#document"
 * @import { State } from "#state"
 */

const MOST_REMEMBERED = 2 << 20; // characters of text

/**
 * @param {State} state
 * @returns {string | undefined} nothing while the board or the query has a fault
 */
export function linkTo({ board, query }) {
	if (!board || !query) return undefined;
	const fields = new URLSearchParams({ board: board.text.trim().replaceAll("\n", "_").replaceAll(" ", "-"), depth: String(query.depth) });
	if (query.target) fields.set("target", digitsOf(query.target));
	return new URL(`#${fields}`, location.href).href;
}

/**
 * Puts the link into the address bar, and the whole document beside it, for a reload to find.
 * @param {State} state
 */
export function remember(state) {
	const { doc } = state;
	const fits = !doc.bytes && doc.text.length <= MOST_REMEMBERED;
	try {
		history.replaceState(fits ? { doc } : null, "", linkTo(state) ?? new URL("#", location.href));
	} catch {
		// Some frames forbid this, and Safari limits its rate. The button still copies the link.
	}
}

/**
 * The document that the address stands for, if any.
 * @param {Doc} doc the document before
 * @returns {Doc | undefined}
 */
export function fromAddress(doc) {
	if (history.state?.doc) return { ...EMPTY, ...history.state.doc };
	const { board, depth = DEFAULT_DEPTH, target = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
	if (board === undefined) return undefined;
	const text = `${board.replaceAll("_", "\n").replaceAll("-", " ")}\n`;
	return { ...withNewText(doc, text), form: { depth, target } };
}
