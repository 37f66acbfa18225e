// No result misleads, and a fault is easy to find.

import assert from "node:assert/strict";
import { solved, toastOf } from "./browser.js";
import { tilemax } from "./built.js";
import { boardIs, copied, dropFiles, paste, RACE, shows, valueIs, visit } from "./visit.js";

const status = (page) => page.getAttribute("#answer", "data-status");
const selection = (page) => page.$eval("#text", (box) => [box.selectionStart, box.value.slice(box.selectionStart, box.selectionEnd)]);

visit("a record's query holds for its board alone, and a refused query is not solved", {}, async (page) => {
	const rows = JSON.parse("[[16,0,32,2],[32,0,4,4],[8,8,2,0],[16,16,8,16]]");
	const records = [{ rows, query: { depth: 1 } }, { rows }, { rows, query: { deep: 1 } }, { rows, depth: 1 }];
	await solved(page);
	await paste(page, records.map((record) => JSON.stringify(record)).join("\n"));
	await solved(page, "32, with no move");
	await page.click("#more");
	await valueIs(page, "#depth", "2");
	await page.selectOption("#pick", { index: 1 });
	await solved(page, "128 in 5 moves");
	await page.selectOption("#pick", { index: 2 });
	await shows(page, "#cell-fault", 'cannot be asked: {"deep":1}');
	assert.equal(await status(page), "none");
	await shows(page, "#notice", /Line 4: .*"depth" is ignored/);
});

visit("a reading option stays in sight, and ends with its text", {}, async (page) => {
	await solved(page);
	await page.click("#options summary");
	await page.check("#exponents");
	await page.click("#options summary");
	await shows(page, "#options summary", "exponents");
	await paste(page, "3\n2 2 2\n4 4 4\n8 8 8\n");
	await solved(page, "16 in 1 move");
	assert.equal(await page.textContent("#options-set"), "");

	await paste(page, "0 2 2 4\n1 4 4 8\n2 2 2 2\n");
	await shows(page, "#notice", "Line 1: the first column was taken for row labels");
	await shows(page, "#see-notes", "See the note");
	await page.click("#language");
	await shows(page, "#notice", "1번째 줄: 첫 열을");
	await page.click("#notice button");
	await boardIs(page, "0 2 2 4/1 4 4 8/2 2 2 2");
});

visit("a bad cell is named, selected and marked, and nothing is copied until it is mended", {}, async (page) => {
	const lines = tilemax(["gen", "--family", "dense20"]).split("\n");
	lines[13] = lines[13].split(" ").with(17, "6").join(" ");
	const text = lines.join("\n");
	await solved(page);
	await paste(page, text);
	await shows(page, "#fault", "Line 14, row 13, column 18: 6 is not a power of two.");
	assert.deepEqual(await selection(page), [text.indexOf(" 6 ") + 1, "6"]);
	assert.ok(await page.$eval("#text", (box) => box.scrollTop > 0 && box.scrollLeft > 0 && box === document.activeElement));
	assert.equal(await page.textContent("#board tr:nth-child(13) td:nth-child(18) [aria-invalid]"), "6");
	assert.equal(await status(page), "none");
	for (const button of ["#copy-link", "#copy-board"]) {
		assert.match(await toastOf(page, button), /^Nothing was copied/);
		assert.equal(await page.evaluate("navigator.clipboard.readText()"), text);
	}

	await page.click("[value=edit]");
	const marked = page.locator("#board input[aria-invalid]");
	assert.equal(await marked.getAttribute("aria-label"), "Row 13, column 18");
	await marked.fill("x");
	await shows(page, "#cell-fault", "Row 13, column 18: “x” is not a number.");
	await page.click("[value=watch]");
	await page.click("#language");
	await shows(page, "#cell-fault", "13행 18열");
	await page.click("#language");
	await page.click("[value=edit]");
	assert.equal(await marked.inputValue(), "x");
	await marked.fill("1k");
	assert.equal(await copied(page, "#copy-board"), text.replace(" 6 ", " 1024 "));

	await page.fill("#text", "2\n2 2\n");
	await shows(page, "#fault", "ends after 1 of its 2 rows");
	assert.equal(await page.locator("#board .tile").count(), 0);
});

visit("a bad file goes into the box, and no file or board is left out with no word", {}, async (page) => {
	const text = "1\n2\n2\n2 6\n0 0\n1\n64\n";
	await solved(page);
	await dropFiles(page, { "a.txt": text.replaceAll("\n", "\r\n"), "b.txt": "1\n4\n" });
	await shows(page, "#fault", "Board 2, line 4, row 1, column 2: 6 is not");
	await shows(page, "#notice", "left out b.txt");
	assert.equal(await page.inputValue("#text"), text);
	assert.deepEqual(await selection(page), [8, "6"]);
	await page.selectOption("#pick", { index: 2 });
	await solved(page, "64, with no move");
});

visit("1K can be typed, and a target of 100 is 128 everywhere", {}, async (page) => {
	await solved(page);
	await page.fill("#target", "100");
	await shows(page, "#asked", "Fastest way to 128");
	await shows(page, "#caption", "make 128");
	await shows(page, "#query-note", "the target is 128");
	assert.match(await copied(page, "#copy-link"), /target=128$/);
	await page.click("[value=play]");
	await shows(page, "#where", "Make 128");

	await page.fill("#text", "2\n1K 1K\n0 0\n");
	await page.fill("#target", "2K");
	await solved(page, "2048 in 1 move");
	await page.fill("#target", "big");
	await shows(page, "#query-fault", "The target must be a tile");
	await page.click("#language");
	await shows(page, "#query-fault", "목표는");
});

visit(
	"a game is lost when its moves run out or hints say so, and a win keeps its count",
	{ hash: RACE.replace("10", "5") },
	async (page) => {
		const press = async (moves) => {
			for (const move of moves) await page.keyboard.press({ U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" }[move]);
		};
		await solved(page);
		await press("LLUUR");
		await shows(page, "#played", "LLUUR");
		await shows(page, "#where.won", "32 in 4 moves");
		await page.click("#restart");
		await press("UDUDUDU");
		await shows(page, "#where.lost", "Lost · 5 / 5");
		await page.click("#restart");
		await press("U");
		await shows(page, "#where", "Make 32 · 1 / 5");
		await page.check("#hints");
		await shows(page, "#where.lost", "Lost · 1 / 5");
	},
);

visit("Stop goes when hints are switched off, and after a win", { hash: "#board=2_2-2_0-0" }, async (page) => {
	await solved(page);
	await page.click("[value=play]");
	// Requests for hints are held back, so that their search is still running at each step.
	await page.evaluate(() => {
		const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (message) {
			if (!String(message).includes("each_steps")) post.call(this, message);
		};
	});
	const stop = page.locator("#stop");
	await page.check("#hints");
	await stop.waitFor();
	await page.uncheck("#hints");
	await stop.waitFor({ state: "hidden" });
	await page.check("#hints");
	await stop.waitFor();
	await page.keyboard.press("ArrowLeft");
	await shows(page, "#where.won", "in 1 move");
	await stop.waitFor({ state: "hidden" });
});
