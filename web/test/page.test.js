// The page's main paths. The other files of browser tests each take one topic.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { address, solved } from "./browser.js";
import { built, tilemax } from "./built.js";
import { arrows, boardIs, browser, copied, dropFiles, RACE, shows, visit } from "./visit.js";

test("the page is at most 2.5 MiB when compressed", () => {
	assert.ok(gzipSync(readFileSync(join(built, "tilemax.html"))).length <= 2.5 * 2 ** 20);
});

visit("it opens on a solved example, whose line can be stepped through and played", {}, async (page) => {
	await page.emulateMedia({ reducedMotion: "no-preference" });
	await solved(page, "128 in 5 moves");
	assert.deepEqual(await arrows(page), { U: "32", D: "64", L: "64", R: "128" });
	assert.equal(await page.textContent("#line"), "RDLUU");
	await page.evaluate(() => {
		const animate = Element.prototype.animate;
		window.animated = [];
		Element.prototype.animate = function (frames, options) {
			window.animated.push(`${this.textContent} ${Object.keys(frames)}`);
			return animate.call(this, frames, options);
		};
	});
	await page.click("#next");
	await boardIs(page, "0 16 32 2/0 0 32 8/0 0 16 2/0 32 8 16");
	const slid = [16, 32, 4, 8, 8, 2, 16].map((tile) => `${tile} translate`);
	assert.deepEqual(await page.evaluate("animated"), [...slid, "8 scale", "16 scale", "32 scale"]);
	await page.click("#back");
	await boardIs(page, "16 0 32 2/32 0 4 4/8 8 2 0/16 16 8 16");
	await page.emulateMedia({ reducedMotion: "reduce" });
	await page.click("#line li:nth-child(3) button");
	await shows(page, "#where", "Move 3 of 5");
	await page.click("#run");
	await shows(page, "#board .tile", "128");
	await shows(page, "#caption", "no move left");
	await page.keyboard.press("ArrowDown");
	assert.equal(await page.getAttribute("[value=watch]", "aria-pressed"), "true");
	assert.equal(await page.locator('#arrows [aria-disabled="true"], #examples option:disabled').count(), 5);
});

visit("a game by keyboard has hints and undo, and is calm under reduced motion", { hash: RACE }, async (page) => {
	await solved(page, "32 in 4 moves");
	assert.deepEqual(await arrows(page), { U: "in 8", D: "in 8", L: "in 4", R: "in 4" });
	await page.evaluate("Element.prototype.animate = () => { throw new Error('it moved') }; 0");
	await page.keyboard.press("ArrowLeft");
	await page.keyboard.press("ArrowLeft");
	await boardIs(page, "8 0 0 0/8 0 0 0/16 0 0 0/2 0 0 0");
	assert.deepEqual(await arrows(page), { U: "", D: "", L: "", R: "" });
	await page.press("#hints", "Space");
	await shows(page, "#arrows [value=U]", "in 2");
	assert.deepEqual(await arrows(page), { U: "in 2", D: "in 2", L: "", R: "in 3" });
	for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
	await shows(page, "#where.won", "32 in 4 moves");
	await page.keyboard.press("z");
	await boardIs(page, "16 0 0 0/16 0 0 0/2 0 0 0/0 0 0 0");
});

visit("a link holds the board and the query, and the board is copied in the judge's form", {}, async (page) => {
	await solved(page);
	await page.fill("#text", "[[2,2,4],[0,0,8]]");
	await page.fill("#depth", "1");
	await page.fill("#target", "16");
	await solved(page, "Out of reach");
	await boardIs(page, "2 2 4/0 0 8");
	await page.check("#unlimited");
	await solved(page, "16 in 3 moves");
	assert.equal(await copied(page, "#copy-board"), "2x3\n2 2 4\n0 0 8\n");
	const link = await copied(page, "#copy-link");
	assert.equal(link, `${address}#board=2x3_2-2-4_0-0-8&depth=unlimited&target=16`);
	await page.goto("about:blank");
	await page.goto(link);
	await solved(page, "16 in 3 moves");

	// Links as release bec6e2d made them.
	await page.goto(`${address}#board=4_2-2-0-4_0-0-8-0_16-0-0-0_0-2-0-0&depth=10&target=20`);
	await solved(page, "32 in 4 moves");
	await page.goto(`${address}#board=1x2_4503599627370496-4503599627370496&depth=0&target=1152921504606847000`);
	await solved(page, "Out of reach");
	// With no size line, these two boards would need a reading option.
	await page.goto(`${address}#board=2_1-1_0-2&depth=5`);
	await boardIs(page, "1 1/0 2");
	await solved(page, "4 in 2 moves");
	await page.goto(`${address}#board=2x9_${"2-".repeat(8)}2_${"0-".repeat(8)}64&depth=1`);
	await boardIs(page, "2 2 2 2 2 2 2 2 2/0 0 0 0 0 0 0 0 64");
	await solved(page, "64, with no move");
	await page.goto(`${address}#board=2_2-2_0-4`);
	await solved(page, "8 in 2 moves");
	assert.deepEqual([await page.inputValue("#depth"), await page.inputValue("#target")], ["5", ""]);
});

visit("faults name their place, and what was typed stays, as text", { hash: "#board=3_2-2-2_2-<s>1-2_0-4-0&depth=<b>" }, async (page) => {
	await shows(page, "#fault", /Line 3.*<s>1/);
	assert.equal(await page.inputValue("#text"), "3\n2 2 2\n2 <s>1 2\n0 4 0\n");
	assert.equal(await page.locator("s").count(), 0);
	await page.fill("#text", '{"id": "<img src=x>", "rows": [[2, 2]]}');
	await shows(page, "#query-fault", "The moves allowed must be");
	assert.equal(await page.inputValue("#depth"), "<b>");
	await shows(page, "#pick", "<img src=x>");
	assert.equal(await page.locator("img").count(), 0);

	await page.fill("#depth", "5");
	await page.fill("#text", "2 2 4\n0 0 8\n");
	await shows(page, "#fault", "Read with size 2x3");
	assert.equal(await page.getAttribute("#answer", "data-status"), "none");
	await page.getByRole("button", { name: "Read with size 2x3" }).click();
	await solved(page, "16 in 3 moves");
	await page.click("#options summary");
	assert.equal(await page.inputValue("#size"), "2x3");
	await page.check("#exponents");
	await boardIs(page, "4 4 16/0 0 256");
});

visit("a dropped file is read as the command reads it", {}, async (page) => {
	await solved(page);
	await dropFiles(page, { "cases.txt.gz": gzipSync(Buffer.from("\ufeff2\r\n2 2\r\n0 4\r\n=> 8\r\n1\r\n64\r\n답: 32\r\n", "utf16le")) });
	await solved(page, "8 in 2 moves");
	await page.selectOption("#pick", { index: 1 });
	await solved(page, "64, with no move");
	await shows(page, "#expected.wrong", "32");

	const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2, 2), }\n";
	await dropFiles(page, {
		"boards.npy": Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}\x10\x10\0\0`, "latin1"),
	});
	await solved(page, "32 in 1 move");
	await shows(page, "#notice", "boards.npy");

	await page.setInputFiles("#file", { name: "big.txt", mimeType: "text/plain", buffer: Buffer.from("1\n2\n".repeat(1001)) });
	await shows(page, "#notice", "first 1000 boards");
	await page.click("#random");
	await page.locator("#pick").waitFor({ state: "hidden" });
});

visit("a long search shows its tile and bound, leaves the page alive, and stops unproved", {}, async (page) => {
	await solved(page);
	await page.selectOption("#examples", { label: "A long search" });
	await shows(page, '#answer[data-status="searching"]', /At least \d+.*at most \d+/s);
	await page.keyboard.press("ArrowUp");
	await shows(page, "#played", "U");
	await page.getByRole("button", { name: "Stop" }).press("Enter");
	await shows(page, '#answer[data-status="unproved"]', /At least \d+.*Not proved/s);
	assert.equal(await page.evaluate("document.activeElement.id"), "solve");
	await page.fill("#depth", "3");
	await solved(page, new RegExp(`^${tilemax(["solve", "--depth", "3"], await page.inputValue("#text")).trim()} in`));
});

test("the module, bundled by esbuild, works in a browser and sets no global", async () => {
	const bundle = await build({ entryPoints: [join(built, "tilemax.mjs")], bundle: true, minify: true, format: "esm", write: false });
	assert.deepEqual(bundle.warnings, []);
	const page = await browser.newPage({ offline: true });
	const got = await page.evaluate(async (source) => {
		const { move, solve } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
		return [await solve([[2, 2, 4]], { moves: true }), await move([[2, 2]], "R"), typeof process];
	}, bundle.outputFiles[0].text);
	assert.deepEqual(got, [{ board: 1, tile: 8, exact: true, moves: "LL" }, { rows: [[0, 4]], changed: true }, "undefined"]);
});
