// No result misleads, and a fault is easy to find.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { solved, toastOf } from "./browser.js";
import { tilemax } from "./built.js";
import { arrows, copied, dropFiles, focused, paste, RACE, shows, valueIs, visit } from "./visit.js";

const status = (page) => page.getAttribute("#answer", "data-status");
const selection = (page) => page.$eval("#text", (box) => [box.selectionStart, box.value.slice(box.selectionStart, box.selectionEnd)]);

visit("a record's query holds for its board alone, and a refused query is not solved", {}, async (page) => {
	const rows = JSON.parse("[[16,0,32,2],[32,0,4,4],[8,8,2,0],[16,16,8,16]]");
	const records = [{ rows, query: { depth: 1 } }, { rows }, { rows, query: { depth: 1, each_move: true, deep: 1 } }, { rows, depth: 1 }];
	records.push({ rows, depth: 1, query: { depth: "unlimited", timeout: "1m" } });
	await solved(page);
	await paste(page, records.map((record) => JSON.stringify(record)).join("\n"));
	await solved(page, "32, with no move");
	await page.click("#more");
	await valueIs(page, "#depth", "2");
	await page.selectOption("#pick", { index: 1 });
	await solved(page, "128 in 5 moves");
	await page.selectOption("#pick", { index: 2 });
	await shows(page, "#cell-fault", 'unknown key "deep"');
	assert.equal(await status(page), "none");
	await page.selectOption("#pick", { index: 3 });
	await shows(page, "#fault", /line 4: .*"depth" outside its query/);
	assert.equal(await status(page), "none");
	await page.getByRole("button", { name: "Read with depth 1" }).click();
	await solved(page, "32, with no move");
	await page.fill("#depth", "5");
	await solved(page, "128 in 5 moves");

	// "No limit" remembers the depth of its own board.
	await page.click("#more");
	await page.check("#unlimited");
	await page.selectOption("#pick", { index: 0 });
	await page.click("#more");
	await valueIs(page, "#depth", "3");
	await page.selectOption("#pick", { index: 1 });
	await valueIs(page, "#depth", "∞");
	await page.uncheck("#unlimited");
	await valueIs(page, "#depth", "6");

	const dense = JSON.parse(tilemax(["gen", "--family", "dense20", "--format", "jsonl"])).rows;
	await paste(page, JSON.stringify({ rows: dense, query: { depth: 30, timeout: "50ms" } }));
	await shows(page, "#query-note", "timeout is 50ms");
	await shows(page, '#answer[data-status="unproved"]', "At least");
});

visit("a refusal has a button for each flag, and the option stays in sight until its text ends", {}, async (page) => {
	const choose = async (offered, index) => {
		const buttons = page.getByRole("button", { name: /^Read with/ });
		await shows(page, "#fault", offered[0]);
		assert.deepEqual([await status(page), await buttons.allTextContents()], ["none", offered.map((name) => `Read with ${name}`)]);
		await buttons.nth(index).click();
		await shows(page, "#options summary", offered[index]);
	};
	await solved(page);
	await paste(page, "1,0,0,1,0,0,0,0,0,2,0,0,0,0,0,0\n".repeat(16));
	await choose(["size 4", "size 16"], 0);
	await choose(["exponents", "plain tiles"], 1);
	await solved(page, "4 in 2 moves");
	await shows(page, "#pick", "Board 1 of 16");
	await paste(page, "2,2\n2,2\n");
	await solved(page, "8 in 2 moves");
	assert.equal(await page.textContent("#options-set"), "");

	await paste(page, "[[1,0,0,1],[0,0,0,0],[0,2,0,0],[0,0,0,0]]");
	await choose(["exponents", "plain tiles"], 0);
	await solved(page, "8 in 2 moves");
	await page.press("#text", "ControlOrMeta+a");
	await page.keyboard.type("3\n2 2 2\n4 4 4\n8 8 8");
	await solved(page, "16 in 1 move");
});

visit("a bad cell is named, selected and marked, and nothing is copied until it is mended", {}, async (page) => {
	const lines = tilemax(["gen", "--family", "dense20"]).split("\n");
	lines[13] = lines[13].split(" ").with(17, "6").join(" ");
	const text = lines.join("\n");
	await solved(page);
	await paste(page, text);
	await shows(page, "#fault", "Line 14, row 13, column 18: 6 is not a power of two.");
	await page.waitForFunction(() => document.querySelector("#text").scrollTop > 0 && document.querySelector("#text").scrollLeft > 0);
	await page.getByRole("button", { name: "Show" }).click();
	assert.deepEqual(await selection(page), [text.indexOf(" 6 ") + 1, "6"]);
	assert.equal(await focused(page), "text");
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
	const text = "2\n2 2\n0 0\n2\n2 6\n0 0\n1\n64\n";
	await solved(page);
	await dropFiles(page, { "a.txt": text.replaceAll("\n", "\r\n"), "b.txt": "1\n4\n" });
	await shows(page, "#fault", "Board 2, line 5, row 1, column 2: 6 is not");
	await shows(page, "#notice", "left out b.txt");
	await solved(page, "4 in 1 move");
	await page.keyboard.press(".");
	await shows(page, "#where", "Move 1 of 1");
	assert.equal(await page.inputValue("#text"), text);
	await page.selectOption("#pick", { index: 2 });
	await solved(page, "64, with no move");

	const picture = readFileSync(join(import.meta.dirname, "../../docs/web.png"));
	for (const content of [picture, Buffer.from("PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0[Content_Types].xml")]) {
		await dropFiles(page, { binary: content.subarray(0, 5000) });
		await shows(page, "#fault", /save a workbook as CSV\.$/);
		assert.equal(await page.locator("#pick option").count(), 0);
		await page.click("#undo");
		await solved(page, "64, with no move");
	}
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
	await page.fill("#target", "100000000000000000");
	await shows(page, "#query-note", "the target is 144115188075855872.");
	await page.click("#higher");
	await valueIs(page, "#target", "288230376151711744");
	await page.fill("#target", "big");
	await shows(page, "#query-fault", "The target must be a tile");
	await page.click("#language");
	await shows(page, "#query-fault", "목표는");
});

visit("a game is lost once that is proved, and a win keeps its count", { hash: RACE.replace("10", "5") }, async (page) => {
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
	await shows(page, "#where.lost", "Lost · 1 / 5");

	await page.check("#unlimited");
	await paste(page, "0 0 0 0 8\n0 0 0 2 0\n0 0 0 16 0\n0 0 4 0 0\n0 16 0 0 0\n");
	await shows(page, "#where", "Make 32 · 0");
	await press("L");
	await shows(page, "#where.lost", "Lost · 1");
	assert.deepEqual(await arrows(page), { U: "", D: "", L: "", R: "" });

	await paste(page, "2 4\n0 8\n");
	await shows(page, "#caption", "no line makes 32 in any number of moves");
	await page.fill("#target", "");
	await shows(page, "#caption", "Nothing to win: the board starts with 8.");
	assert.equal(await page.getAttribute("#where", "class"), "");
});

visit("Stop is there only while a search runs", { hash: "#board=2_2-2_0-0" }, async (page) => {
	await solved(page);
	await page.click("[value=play]");
	// Requests for hints are held back, so that their search is still running at each step.
	await page.evaluate(() => {
		const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (message) {
			if (!/"each_steps":true|"depth":7/.test(message)) post.call(this, message);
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

	// Escape in a cell only leaves the cells. A search that is stopped before its first report blames no fault.
	await page.click("[value=edit]");
	await page.fill("#depth", "7");
	await stop.waitFor();
	await page.press("#board input", "Escape");
	assert.deepEqual([await focused(page), await status(page)], ["edit-controls", "searching"]);
	await page.keyboard.press("Escape");
	await shows(page, "#detail", "The search was stopped");
});
