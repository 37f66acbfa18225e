import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { address, launch, solved } from "./browser.js";
import { built, tilemax } from "./built.js";

const browser = await launch();
after(() => browser.close());

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const RACE = "#board=4_2-2-0-4_0-0-8-0_16-0-0-0_0-2-0-0&depth=10&target=32";

/** A test of the page, which also fails on any error in it and on any request for the network. */
function visit(name, { hash = "", ...options }, steps) {
	test(name, async (t) => {
		const context = await browser.newContext({
			offline: true,
			locale: "en-US",
			permissions: ["clipboard-read", "clipboard-write"],
			...options,
		});
		t.after(() => context.close());
		const page = await context.newPage();
		const faults = [];
		page.on("pageerror", (error) => faults.push(error.message));
		page.on("console", (message) => faults.push(message.text()));
		page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
		await page.goto(address + hash);
		await steps(page);
		assert.deepEqual(faults, []);
	});
}

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** Waits for the board, written as "2 0/0 4". */
const boardIs = (page, want) =>
	page.waitForFunction(
		(want) =>
			[...document.querySelector("#board").rows].map((row) => [...row.cells].map((c) => c.textContent || 0).join(" ")).join("/") === want,
		want,
	);

const arrows = (page) => page.$$eval("#arrows button", (all) => Object.fromEntries(all.map((b) => [b.value, b.textContent])));

test("the page is at most 2.5 MiB when compressed", () => {
	assert.ok(gzipSync(readFileSync(join(built, "tilemax.html"))).length <= 2.5 * 2 ** 20);
});

visit("it opens on a solved example, whose line can be stepped through and played", {}, async (page) => {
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
	await page.click("#line li:nth-child(3) button");
	await shows(page, "#where", "Move 3 of 5");
	await page.click("#run");
	await shows(page, "#board .tile", "128");
});

visit("a game by keyboard has hints and undo, and is calm under reduced motion", { hash: RACE, reducedMotion: "reduce" }, async (page) => {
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
	const copied = async (button) => {
		await page.click(button);
		return page.evaluate("navigator.clipboard.readText()");
	};
	await solved(page);
	await page.fill("#text", "[[2,2,4],[0,0,8]]");
	await page.fill("#depth", "1");
	await page.fill("#target", "16");
	await solved(page, "Out of reach");
	await boardIs(page, "2 2 4/0 0 8");
	await page.check("#unlimited");
	await solved(page, "16 in 3 moves");
	assert.equal(await copied("#copy-board"), "2x3\n2 2 4\n0 0 8\n");
	const link = await copied("#copy-link");
	assert.equal(link, `${address}#board=2x3_2-2-4_0-0-8&depth=unlimited&target=16`);
	await page.goto("about:blank");
	await page.goto(link);
	await solved(page, "16 in 3 moves");
});

visit("faults name their place, and what was typed stays, as text", { hash: "#board=2_2-<img>_0-4&depth=<b>" }, async (page) => {
	await shows(page, "#fault", /Line 2: .*<img>/);
	assert.equal(await page.inputValue("#text"), "2\n2 <img>\n0 4\n");
	await page.fill("#text", '{"id": "<img src=x>", "rows": [[2, 2]]}');
	await shows(page, "#query-fault", '"depth" must be');
	assert.equal(await page.inputValue("#depth"), "<b>");
	assert.match(await page.textContent("#pick"), /<img src=x>/);
	assert.equal(await page.locator("img").count(), 0);

	await page.fill("#depth", "5");
	await page.fill("#text", "2 2 4\n0 0 8\n");
	await shows(page, "#fault", "--size 2x3");
	assert.equal(await page.getAttribute("#answer", "data-status"), "none");
	await page.fill("#size", "2x3");
	await solved(page, "16 in 3 moves");
	await page.check("#exponents");
	await boardIs(page, "4 4 16/0 0 256");
});

visit("a dropped file is read as the command reads it", {}, async (page) => {
	await solved(page);
	const bytes = [...gzipSync(Buffer.from("\ufeff2\r\n2 2\r\n0 4\r\n=> 8\r\n1\r\n64\r\n답: 32\r\n", "utf16le"))];
	const dataTransfer = await page.evaluateHandle((bytes) => {
		const data = new DataTransfer();
		data.items.add(new File([new Uint8Array(bytes)], "cases.txt.gz"));
		return data;
	}, bytes);
	await page.dispatchEvent("#board", "drop", { dataTransfer });
	await solved(page, "8 in 2 moves");
	await page.selectOption("#pick", { index: 1 });
	await solved(page, "64, with no move");
	await shows(page, "#expected.wrong", "32");

	await page.setInputFiles("#file", { name: "big.txt", mimeType: "text/plain", buffer: Buffer.from("1\n2\n".repeat(1001)) });
	await shows(page, "#notice", "first 1000 boards");
	await page.click("#random");
	await page.locator("#pick").waitFor({ state: "hidden" });
});

visit("cells are edited by keyboard, and a bad one is kept until it is corrected", { hash: "#board=2_2-2_0-0" }, async (page) => {
	await solved(page, "4 in 1 move");
	await page.press("[value=edit]", "Enter");
	await page.keyboard.press("Tab");
	await page.keyboard.press("ArrowDown");
	await page.keyboard.type("6");
	await page.click("[value=watch]");
	await shows(page, "#cell-fault", /^row 2, column 1: 6 is not a power of two$/);
	const cell = page.getByLabel("Row 2, column 1");
	assert.equal(await cell.inputValue(), "6");
	await cell.fill("2");
	await cell.press("+");
	await solved(page, "8 in 2 moves");
	await page.selectOption("#width", "3");
	await page.click("[value=watch]");
	await boardIs(page, "2 2 0/4 0 0");
	assert.equal(await page.inputValue("#text"), "2x3\n2 2 0\n4 0 0\n");
});

visit("a long search shows its tile and bound, leaves the page alive, and stops unproved", {}, async (page) => {
	await solved(page);
	await page.selectOption("#examples", { label: "A long search" });
	await shows(page, '#answer[data-status="searching"]', /At least \d+.*at most \d+/s);
	await page.keyboard.press("ArrowUp");
	await shows(page, "#played", "U");
	await page.getByRole("button", { name: "Stop" }).click();
	await shows(page, '#answer[data-status="unproved"]', /At least \d+.*Not proved/s);
	await page.fill("#depth", "3");
	await solved(page, new RegExp(`^${tilemax(["solve", "--depth", "3"], await page.inputValue("#text")).trim()} in`));
});

visit("a Korean phone swipes, and shows 32x32 legibly", { ...PHONE, hash: RACE, locale: "ko-KR", colorScheme: "dark" }, async (page) => {
	await solved(page, "4번 만에 32");
	await page.tap("[value=play]");
	const touch = await page.context().newCDPSession(page);
	const { x, y } = await page.locator("#board").boundingBox();
	for (const [type, down] of Object.entries({ touchStart: 40, touchMove: 140, touchEnd: 140 })) {
		await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 100, y: y + down }] });
	}
	await boardIs(page, "0 0 0 0/0 0 0 0/2 0 0 0/16 4 8 4");

	await page.fill("#text", "2\n2 2\n0 6\n");
	await shows(page, "#fault", /3번째 줄: .*2의 거듭제곱이 아닙니다/);
	await page.fill("#text", tilemax(["gen", "--family", "dense20", "--size", "32"]).replace(/\n\d+/, `\n${2 ** 49}`));
	await page.locator("#board tr").nth(31).waitFor();
	const illegible = (tiles) =>
		tiles.filter((t) => Number.parseFloat(getComputedStyle(t).fontSize) < 11 || t.scrollWidth > t.clientWidth).length;
	assert.equal(await page.$$eval("#board .tile", illegible), 0);
	assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
	await page.tap("#fit");
	assert.ok(await page.$eval("#viewport", (v) => v.scrollWidth <= v.clientWidth));

	await page.tap("#language");
	await page.tap("#theme");
	await page.reload();
	await shows(page, "[value=watch]", "Watch");
	assert.equal(await page.evaluate("getComputedStyle(document.documentElement).colorScheme"), "light");
});

test("the module works in a browser, and sets no global", async () => {
	const page = await browser.newPage();
	const got = await page.evaluate(
		async (source) => {
			const { solve } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
			return [await solve([[2, 2, 4]], { moves: true }), typeof process];
		},
		readFileSync(join(built, "tilemax.mjs"), "utf8"),
	);
	assert.deepEqual(got, [{ board: 1, tile: 8, exact: true, moves: "LL" }, "undefined"]);
});
