import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { built, tilemax } from "./built.js";

const address = pathToFileURL(join(built, "tilemax.mjs")).href;
const tilemaxModule = await import(address);
const { move, solve } = tilemaxModule;

const generate = (family) => JSON.parse(tilemax(["gen", "--family", family, "--format", "jsonl"])).rows;
const command = (records) =>
	tilemax(["solve", "--format", "jsonl", "--input-format", "jsonl"], records.map((record) => `${JSON.stringify(record)}\n`).join(""));
const small = JSON.parse("[[2,2,0,4],[0,0,8,0],[16,0,0,0],[0,2,0,0]]");
const dense = generate("dense20");

test("records are the command's, for calls that overlap", async () => {
	const queries = [
		undefined,
		{ depth: 0 },
		{ depth: 6, moves: true, each_move: true },
		{ depth: 7, target: 32, moves: true, each_steps: true },
		{ target: 32, target_only: true },
		{ target: 2 ** 40, moves: true, timeout: "1m" },
	];
	const records = [small, dense, generate("mixed8"), [[0]], [[2 ** 52, 2 ** 52]]].flatMap((rows) =>
		queries.map((query) => ({ rows, query })),
	);
	records.push({ rows: small, query: { depth: "unlimited", moves: true } });
	const got = await Promise.all(records.map(({ rows, query }) => solve(rows, query)));
	assert.equal(got.map((record, i) => `${JSON.stringify({ ...record, board: i + 1 })}\n`).join(""), command(records));
});

test("a bad board or query rejects with the command's message", async () => {
	const boards = [[[2, 3]], [[2], [2, 2]], [["2"]], [], [Array(33).fill(2)], {}, null, undefined].map((rows) => ({ rows }));
	const queries = [{ depth: -1 }, { deep: 1 }, { timeout: 5 }, { target_only: true }, 5].map((query) => ({ rows: small, query }));
	for (const record of [...boards, ...queries]) {
		const error = await solve(record.rows, record.query).then(assert.fail, (error) => error);
		assert.throws(() => command([record]), { stderr: `<stdin>:1: ${error.message}\n` });
	}
});

test("a time-out gives a record that is not exact", async () => {
	const { exact, tile, bound } = await solve(dense, { depth: 30, timeout: "50ms" });
	assert.equal(exact, false);
	assert.ok(tile >= 1024 && bound >= tile);
});

test("a long search reports progress and can be ended, and the next call is answered", async () => {
	const [running, waiting] = [new AbortController(), new AbortController()];
	const onProgress = (record) => running.abort(record);
	const long = solve(dense, { depth: 30, timeout: "2m" }, { signal: running.signal, onProgress });
	const dropped = solve(dense, { depth: 30 }, { signal: waiting.signal });
	const next = solve(small, { depth: 4 });
	waiting.abort();
	await assert.rejects(dropped, { name: "AbortError" });
	await assert.rejects(long, (record) => record.exact === false && record.bound > record.tile);
	assert.deepEqual(await next, { board: 1, tile: 32, exact: true });
});

test("move plays by the command's rules, and does not wait for a search", async (t) => {
	const running = new AbortController();
	t.after(() => running.abort());
	const long = solve(dense, { depth: 30 }, { signal: running.signal });
	assert.deepEqual(await move([[2, 2, 4, 0]], "L"), { rows: [[4, 4, 0, 0]], changed: true });
	assert.deepEqual(await move([[2, 2, 4, 0]], "U"), { rows: [[2, 2, 4, 0]], changed: false });
	for (const line of ["U", "D", "L", "R", "LUR"]) {
		const want = JSON.parse(tilemax(["convert", "--format", "jsonl"], tilemax(["move", "--moves", line], JSON.stringify(dense))));
		assert.deepEqual((await move(dense, line)).rows, want.rows);
	}
	await assert.rejects(move([[2, 3]], "L"), /row 1, column 2: 3 is not a power of two/);
	await assert.rejects(move(small, "X"), /use U, D, L or R/);
	await assert.rejects(move(small), TypeError);
	running.abort();
	await assert.rejects(long, { name: "AbortError" });
});

test("rows always hold tiles, and are one board", async () => {
	assert.equal((await solve([[1, 1, 2]])).tile, 4);
	assert.deepEqual((await move([[1, 1, 2]], "L")).rows, [[2, 2, 0]]);
	assert.equal((await solve(Array(16).fill(Array(16).fill(1)))).tile, 32);
});

test("rows may be typed arrays", async () => {
	for (const rows of [[Uint8Array.of(2, 2)], [Buffer.of(2, 2)], [Float64Array.of(2, 2)], [BigUint64Array.of(2n, 2n)]]) {
		assert.equal((await solve(rows)).tile, 4);
		assert.deepEqual(await move(rows, "R"), { rows: [[0, 4]], changed: true });
	}
	await assert.rejects(solve([BigUint64Array.of(2n ** 53n + 1n)]), /9007199254740993/);
});

test("a cell that JSON would make null is refused, and not taken as empty", async () => {
	for (const row of [[2, Number.NaN], [2, undefined], Float64Array.of(2, Number.POSITIVE_INFINITY)]) {
		await assert.rejects(solve([row]), /column 2: null is not a tile/);
	}
});

test("it sets no global and lets the process exit, also where Node has a global Worker", () => {
	assert.deepEqual(Object.keys(tilemaxModule), ["move", "solve"]);
	const script = `
		globalThis.Worker ??= function () { throw new Error("this Worker would keep Node running"); };
		const { move, solve } = await import("${address}");
		console.log((await solve([[2, 2]])).tile, (await move([[2, 2]], "L")).changed, typeof Go);`;
	const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8", timeout: 120_000 });
	assert.equal(printed, "4 true undefined\n");
});

test("TypeScript finds the module's types beside it", (t) => {
	const folder = mkdtempSync(join(tmpdir(), "tilemax-types-"));
	t.after(() => rmSync(folder, { recursive: true }));
	const program = `
		import { move, solve } from ${JSON.stringify(join(built, "tilemax.mjs"))};
		const played = await move([Uint16Array.of(2, 2)], "L");
		export const tile: number = (await solve(played.rows, { depth: "unlimited" })).tile;
		// @ts-expect-error
		await solve(played.rows, { deep: 5 });`;
	writeFileSync(join(folder, "use.mts"), program);
	const tsc = join(import.meta.dirname, "../node_modules/.bin/tsc");
	execFileSync(tsc, ["--noEmit", "--strict", "--module", "nodenext", "use.mts"], { cwd: folder, encoding: "utf8" });
});
