// tilemax: an exact solver for 2048 without new tiles, for browsers and Node 20. MIT licence.
// tilemax.d.mts describes the functions and their types.
//
//	import { move, solve } from "./tilemax.mjs";
//	await solve([[2, 2], [0, 4]], { depth: 5, moves: true });
//	// { board: 1, tile: 8, exact: true, moves: "LU" }
//	await move([[2, 2], [0, 4]], "L");
//	// { rows: [[4, 0], [4, 0]], changed: true }

import { Engine } from "#engine";

/** @import { Query, Rows, SolveOptions } from "./tilemax.mjs" */

const program = PROGRAM;
// Each engine starts its worker at its first call.
const solver = new Engine(program);
const rules = new Engine(program);

/**
 * @param {Rows} rows
 * @param {Query} [query]
 * @param {SolveOptions} [options]
 */
export async function solve(rows, query, { signal, onProgress } = {}) {
	return solver.solve(rows, query, { signal, onProgress });
}

/**
 * @param {Rows} rows
 * @param {string} moves
 */
export async function move(rows, moves) {
	if (typeof moves !== "string") throw new TypeError('the move must be a letter: "U", "D", "L" or "R"');
	const played = await rules.play(rows, moves);
	return { rows: played.rows, changed: played.changed };
}
