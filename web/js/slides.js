// Finds where each tile went, by comparing the boards before and after a move.

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ from: Cell, to: Cell }} Slide
 */

/**
 * Tiles keep their order and their sum, so along a row or a column each new tile
 * is made of the next old tiles that add up to it.
 *
 *	before  2 . 2 4 8 8
 *	        \___/ | \_/
 *	after     4   4  16
 *
 * @param {number[][]} before
 * @param {number[][]} after
 * @param {boolean} vertical
 * @returns {Slide[]}
 */
export function slides(before, after, vertical) {
	/** @param {number[][]} rows */
	const tilesInOrder = (rows) =>
		rows
			.flatMap((row, r) => row.map((tile, c) => ({ tile, cell: /** @type {Cell} */ ([r, c]) })))
			.filter(({ tile }) => tile > 0)
			.sort((a, b) => (vertical ? a.cell[1] - b.cell[1] : 0));
	const made = tilesInOrder(after);
	let next = 0;
	return tilesInOrder(before).map(({ tile, cell }) => {
		const into = made[next];
		into.tile -= tile;
		if (into.tile === 0) next++;
		return { from: cell, to: into.cell };
	});
}
