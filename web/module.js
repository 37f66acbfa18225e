// tilemax: an exact solver for 2048 without new tiles, for browsers and Node 20. MIT licence.
//
//	import { solve } from "./tilemax.mjs";
//	await solve([[2, 2], [0, 4]], { depth: 5, moves: true });
//	// { board: 1, tile: 8, exact: true, moves: "LU" }

import { Engine } from "#engine";

/** @type {Engine | undefined} */
let engine;

/**
 * Solves a board in a worker. Calls are answered in turn.
 *
 * @param {number[][]} rows tiles, with 0 for an empty cell
 * @param {import("#engine").Query} [query]
 * @param {object} [options]
 * @param {AbortSignal} [options.signal] ends the search, and rejects with the signal's reason
 * @param {(record: import("#engine").Answer) => void} [options.onProgress] gets what a long search knows so far
 * @returns {Promise<import("#engine").Answer>} the record of `tilemax solve --format jsonl`
 */
export async function solve(rows, query, { signal, onProgress } = {}) {
	engine ??= new Engine(PROGRAM);
	const report = await engine.solve(rows, query, {
		signal,
		onProgress: onProgress && ((progress) => onProgress(progress.record)),
	});
	return report.record;
}
