// The link that holds a board and its query: #board=2_2-2_0-4&depth=5&target=8
// The board is the judge's form, with "_" for a line's end and "-" for a space.

/** @import { Query } from "#engine" */

/**
 * @param {string} text
 * @param {Query} query
 */
export function toHash(text, { depth, target }) {
	const fields = new URLSearchParams({ board: text.trim().replaceAll("\n", "_").replaceAll(" ", "-"), depth: String(depth) });
	if (target !== undefined) fields.set("target", String(target));
	return `#${fields}`;
}

/**
 * @param {string} hash
 * @returns {{ text: string, query: Query } | undefined} not yet checked
 */
export function fromHash(hash) {
	const { board, depth, target } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
	if (board === undefined) return undefined;
	return { text: `${board.replaceAll("_", "\n").replaceAll("-", " ")}\n`, query: { depth, target } };
}
