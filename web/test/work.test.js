// The page never loses what the user has typed or played.

import assert from "node:assert/strict";
import { solved, toastAfter } from "./browser.js";
import { tilemax } from "./built.js";
import { boardIs, copied, paste, RACE, shows, valueIs, visit } from "./visit.js";

const cell = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}`, { exact: true });

visit("Undo restores any change, by button and by key, and Redo makes it again", { hash: "#board=2_2-2_0-4" }, async (page) => {
	await solved(page, "8 in 2 moves");
	await page.fill("#depth", "1");
	await page.fill("#text", "2\n1 1\n0 2\n");
	await page.click("#options summary");
	await page.check("#exponents");
	await page.click("[value=edit]");
	await boardIs(page, "2 2/0 4");
	await page.click("#clear");
	await boardIs(page, "0 0/0 0");
	await page.selectOption("#examples", { index: 2 });
	await boardIs(page, "2 2 2/4 4 4/8 8 8");

	await page.click("#undo");
	await boardIs(page, "0 0/0 0");
	await page.click("#undo");
	await boardIs(page, "2 2/0 4");
	await page.press("#text", "Control+z");
	await boardIs(page, "1 1/0 2");
	await page.press("#depth", "Control+z");
	await valueIs(page, "#text", "2\n2 2\n0 4\n");
	await page.keyboard.press("Control+z");
	await solved(page, "8 in 2 moves");
	assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
	await page.keyboard.press("Control+Shift+z");
	await solved(page, "4, with no move");
});

visit("Rows and Columns erase no cell, and Tab goes to the next cell", {}, async (page) => {
	const dense = tilemax(["gen", "--family", "dense20"]);
	const lines = dense.split("\n");
	await solved(page);
	await paste(page, dense);
	await page.click("[value=edit]");
	await page.focus("#height");
	await page.keyboard.type("1");
	await valueIs(page, "#text", `1x20\n${lines[1]}\n`);
	await page.keyboard.type("2");
	await valueIs(page, "#text", `12x20\n${lines.slice(1, 13).join("\n")}\n`);
	await page.keyboard.press("Tab");
	await page.keyboard.type("3");
	await page.waitForURL(/board=12x3_/);
	await page.fill("#height", "99");
	await page.waitForURL(/board=32x3_/);
	await page.fill("#height", "");
	await page.fill("#width", "20");
	await valueIs(page, "#height", "32");
	await page.fill("#height", "20");
	await valueIs(page, "#text", dense);

	await page.fill("#text", "2\n0 0\n0 0\n");
	await boardIs(page, "0 0/0 0");
	await cell(page, 1, 1).focus();
	await page.keyboard.type("2");
	for (const key of ["Tab", "4", "Tab", "8", "Tab", "+", "Tab", "1"]) await page.keyboard.press(key);
	await valueIs(page, "#text", "2\n2 4\n8 2\n");
});

visit("a change to one board keeps the others, the comments and the choice, also over a reload", {}, async (page) => {
	const text = (tile) => `# my cases\n2\n2 2\n0 0\n=> 4\nCase 2\n2\n8  ${tile}\n0  0\n2\n2 6\n0 0\n`;
	await solved(page);
	await paste(page, text(8));
	await page.selectOption("#pick", { index: 1 });
	await page.click("[value=edit]");
	await boardIs(page, "8 8/0 0");
	await cell(page, 1, 2).fill("32");
	await valueIs(page, "#text", text(32));

	// Cells that make no board yet are kept with their board.
	await cell(page, 2, 1).fill("6");
	await cell(page, 2, 2).fill("4");
	await page.selectOption("#pick", { index: 0 });
	await boardIs(page, "2 2/0 0");
	await page.selectOption("#pick", { index: 1 });
	await boardIs(page, "8 32/6 4");
	await page.fill("#text", text(64));
	await solved(page, "64, with no move");
	await page.reload();
	await solved(page, "64, with no move");
	assert.equal(await page.inputValue("#text"), text(64));
});

visit("a game outlasts Watch, Edit, another board and a reload", { hash: RACE }, async (page) => {
	const played = "16 0 0 0/16 0 0 0/2 0 0 0/0 0 0 0";
	await solved(page);
	for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
	await boardIs(page, played);
	for (const mode of ["watch", "edit"]) {
		await page.click(`[value=${mode}]`);
		await boardIs(page, "2 2 0 4/0 0 8 0/16 0 0 0/0 2 0 0");
		await page.click("[value=play]");
		await boardIs(page, played);
	}
	await page.fill("#text", "[[2,2]]");
	await boardIs(page, "2 2");
	await page.click("#undo");
	await boardIs(page, played);
	assert.equal(await page.textContent("#played"), "LLU");
	await page.keyboard.press("Control+z");
	await shows(page, "#played", /^LL$/);
	await page.reload();
	await shows(page, "#where", "Make 32 · 2 / 10");
	await page.keyboard.press("ArrowUp");
	await shows(page, "#played", /^LLU$/);

	// The list of boards leaves the arrows to the game.
	await paste(page, "2\n2 2\n0 0\n2\n4 0\n4 0\n");
	await page.selectOption("#pick", { index: 1 });
	await boardIs(page, "4 0/4 0");
	await page.press("#pick", "ArrowUp");
	await boardIs(page, "8 0/0 0");
});

visit("the first paste replaces the example, and dragging a number only moves the number", {}, async (page) => {
	await solved(page);
	await page.click("#text");
	await paste(page, "2\n128 0\n0 4\n");
	await valueIs(page, "#text", "2\n128 0\n0 4\n");
	await page.keyboard.press("Control+End");
	await paste(page, "1\n2\n");
	await solved(page, "2, with no move");
	assert.equal(await page.inputValue("#text"), "2\n128 0\n0 4\n\n1\n2\n");

	await page.$eval("#text", (box) => {
		box.setSelectionRange(2, 5);
		box.scrollTop = 0;
	});
	const { x, y } = await page.locator("#text").boundingBox();
	await page.mouse.move(x + 24, y + 40);
	await page.mouse.down();
	await page.mouse.move(x + 150, y + 60, { steps: 4 });
	await page.mouse.up();
	await page.waitForFunction(() => !document.querySelector("#text").value.startsWith("2\n128"));
	assert.match(await page.inputValue("#text"), /^2\n ?0\n0 4 ?128\n\n1\n2\n$/);
});

visit("in the box a paste is editing, and anywhere else a whole board replaces the text", { hash: "#board=2_2-2_0-4" }, async (page) => {
	await solved(page);
	await page.focus("#text");
	await page.$eval("#text", (box) => box.setSelectionRange(6, 9));
	await paste(page, "8 8");
	await solved(page, "16 in 1 move");
	assert.equal(await page.inputValue("#text"), "2\n2 2\n8 8\n");

	await page.keyboard.press("ControlOrMeta+End");
	await paste(page, "64 64\n0 0");
	await solved(page, "128 in 1 move");
	assert.equal(await page.inputValue("#text"), "2\n2 2\n8 8\n\n2\n64 64\n0 0");

	await page.keyboard.press("ControlOrMeta+a");
	await paste(page, "2 2\n0 8");
	await paste(page, "2 0\n32 32");
	await solved(page, "64 in 1 move");
	await page.click("[value=edit]");
	await cell(page, 1, 1).focus();
	for (const part of ["2 4 8 16", "2\t4\t8\t6\r\n", "2 4 8 16\n0 0 0 0\n", "2 ".repeat(16)]) {
		assert.match(await toastAfter(page, () => paste(page, part)), /not a whole board/);
	}
	assert.equal(await page.inputValue("#text"), "2 2\n0 8\n\n2 0\n32 32");

	const board = (last) => `0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 8 ${last}\n`;
	await page.fill("#depth", "3");
	await paste(page, board(6));
	await shows(page, "#fault", "6 is not");
	await paste(page, board(8));
	await solved(page, "16 in 1 move");
	assert.deepEqual([await page.inputValue("#text"), await page.inputValue("#depth")], [board(8), "3"]);
});

visit("a resize changes only its board, and an edit that the text cannot hold leaves the text alone", {}, async (page) => {
	const text = (third) => ["2 2\n0 0", "4 4\n0 0", third, "33 0\n0 0", "2 0\n0 2"].map((grid, i) => `Case ${i + 1}\n${grid}\n`).join("");
	await solved(page);
	await paste(page, text("8 8\n0 0"));
	await page.selectOption("#pick", { index: 2 });
	await page.click("[value=edit]");
	await page.fill("#height", "3");
	await boardIs(page, "8 8/0 0/0 0");
	await page.fill("#width", "3");
	await page.waitForFunction(() => document.querySelector("#text").value.includes("8 8 0"));
	assert.equal(await page.inputValue("#text"), text("8 8 0\n0 0 0\n0 0 0"));

	await paste(page, '{"id": "8k", "rows": [[1, 1]]}');
	await page.click("#options summary");
	await page.check("#exponents");
	await boardIs(page, "2 2");
	await cell(page, 1, 1).fill("1");
	await shows(page, "#notice", "no way to hold your edit");
	assert.equal(await copied(page, "#copy-board"), "1x2\n1 2\n");
	assert.equal(await page.inputValue("#text"), '{"id": "8k", "rows": [[1, 1]]}');
});
