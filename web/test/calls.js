// Times the module's calls in Node, and prints a table. Run `web/ci.sh calls`.
// Further arguments are other builds of tilemax.mjs, which take turns with this one.

import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { built, tilemax } from "./built.js";

const ROUNDS = 11; // after one that warms up
const boards = tilemax(["gen", "--family", "classic4", "--count", "500", "--format", "jsonl"])
	.trim()
	.split("\n")
	.map((line) => JSON.parse(line).rows);

const calls = [];
for (const path of [join(built, "tilemax.mjs"), ...process.argv.slice(2)]) {
	const { solve, move } = await import(pathToFileURL(resolve(path)));
	calls.push({ name: `solve, ${path}`, call: (rows) => solve(rows), times: [] });
	if (move) calls.push({ name: `move, ${path}`, call: (rows) => move(rows, "L"), times: [] });
}
for (let round = 0; round <= ROUNDS; round++) {
	for (const { call, times } of calls) {
		const start = performance.now();
		for (const rows of boards) await call(rows);
		if (round > 0) times.push((performance.now() - start) / boards.length);
	}
}
console.log(`| Node ${process.version}, one 4x4 call | Median round | Slowest round |\n|---|--:|--:|`);
for (const { name, times } of calls) {
	times.sort((a, b) => a - b);
	console.log(`| ${name} | ${times[ROUNDS >> 1].toFixed(3)} ms | ${times.at(-1).toFixed(3)} ms |`);
}
