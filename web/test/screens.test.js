// The page fits every screen.

import assert from "node:assert/strict";
import { address, solved } from "./browser.js";
import { tilemax } from "./built.js";
import { boardIs, paste, RACE, shows, visit } from "./visit.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DENSE = tilemax(["gen", "--family", "dense20"]);

/** Waits until an element is whole in the window, and not cut off by the board's frame. */
const inSight = (page, selector) =>
	page.waitForFunction((selector) => {
		const element = document.querySelector(selector);
		const { top, left, bottom, right } = element.getBoundingClientRect();
		const frame = element.closest("#viewport");
		const cut = frame && (frame.scrollHeight > frame.clientHeight || frame.scrollWidth > frame.clientWidth);
		return bottom > top && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth && !cut;
	}, selector);

const illegible = (tiles) =>
	tiles.filter((t) => Number.parseFloat(getComputedStyle(t).fontSize) < 11 || t.scrollWidth > t.clientWidth).length;

visit(
	"a phone held sideways shows a whole 4x4, and Fit heeds the height",
	{ ...PHONE, viewport: { width: 740, height: 360 } },
	async (page) => {
		await solved(page);
		for (const selector of ["#board", "#arrows", "#run", "#line", "#headline"]) await inSight(page, selector);
		for (const arrow of await page.locator("#arrows button").all()) await arrow.tap({ trial: true }); // none covers another
		await paste(page, tilemax(["gen", "--family", "dense20", "--size", "20x4"]));
		await page.tap("#fit");
		await inSight(page, "#board");
	},
);

visit("a long list of moves shows whole rows, and the sentence under the arrows is whole", { ...PHONE, hash: RACE }, async (page) => {
	await solved(page);
	await page.check("#unlimited");
	for (const [width, height] of [
		[360, 740],
		[844, 390],
		[740, 304],
	]) {
		await page.setViewportSize({ width, height });
		for (let i = 0; i < 4; i++) for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
		await page.waitForFunction(() => {
			const [list, remark] = ["#played", "#remark"].map((name) => document.querySelector(name));
			const frame = list.getBoundingClientRect();
			const heights = [...list.children].map((move) => {
				const { top, bottom } = move.getBoundingClientRect();
				return Math.max(Math.round(Math.min(bottom, frame.bottom) - Math.max(top, frame.top)), 0);
			});
			return (
				list.scrollTop > 0 && heights.at(-1) === 32 && heights.every((h) => h % 32 === 0) && remark.scrollHeight <= remark.clientHeight
			);
		});
	}
	await page.setViewportSize(PHONE.viewport);
});

visit("at 1366x650 a 20x20 leaves the controls in sight, and they stay put", { viewport: { width: 1366, height: 650 } }, async (page) => {
	await solved(page);
	const places = () => Promise.all(["#run", "#arrows"].map((selector) => page.locator(selector).boundingBox()));
	await paste(page, DENSE.replace(/\n\d+ \d+/, "\n8192 8192"));
	await solved(page, "16384 in 1 move");
	for (const selector of ["#board", "#arrows", "#run"]) await inSight(page, selector);
	const before = await places();
	await paste(page, DENSE.replace(/\n\d+ \d+/, "\n65536 65536"));
	await solved(page, "131072 in 1 move");
	await page.click("#next");
	await shows(page, "#board .top", "128K");
	assert.deepEqual(await places(), before);
});

visit("in Edit, every digit of a large board can be read, also after Fit, and a bad cell is in sight", PHONE, async (page) => {
	await solved(page);
	await paste(page, DENSE.replace(/\n\d+/, "\n1048576"));
	await page.tap("#fit");
	await page.tap("[value=edit]");
	const cell = page.getByLabel("Row 1, column 1", { exact: true });
	await cell.focus();
	assert.equal(await cell.inputValue(), "1048576");
	assert.equal(await page.$$eval("#board input", illegible), 0);
	await cell.fill("524288");
	await cell.press("Tab");
	await solved(page, "524288");
	assert.equal(await page.$$eval("#board input", illegible), 0);

	await paste(page, DENSE.replace(/\d+\n$/, "6\n"));
	await shows(page, "#cell-fault", "Row 20, column 20");
	await page.waitForFunction(() => {
		const [cell, frame] = ["#board [aria-invalid]", "#viewport"].map((name) => document.querySelector(name).getBoundingClientRect());
		return cell.right <= frame.right && cell.bottom <= frame.bottom;
	});
});

visit("a dark page is dark before its body exists, and Safari selects no tile", { hash: RACE }, async (page) => {
	await solved(page);
	await page.click("#theme");
	await page.addInitScript(() => {
		new MutationObserver(() => {
			if (document.body) window.firstScheme ??= getComputedStyle(document.documentElement).colorScheme;
		}).observe(document, { childList: true, subtree: true });
	});
	await page.goto("about:blank");
	await page.goto(address);
	assert.equal(await page.evaluate("firstScheme"), "dark");
	assert.match(await page.textContent("style"), /#viewport \{[^}]*-webkit-user-select: none/); // Chromium drops the prefix
});

visit("a Korean phone swipes, and shows 32x32 legibly", { ...PHONE, hash: RACE, locale: "ko-KR", colorScheme: "dark" }, async (page) => {
	await solved(page, "4번 만에 32");
	await page.tap("[value=play]");
	const touch = await page.context().newCDPSession(page);
	const { x, y } = await page.locator("#board").boundingBox();
	for (const [type, down] of Object.entries({ touchStart: 40, touchMove: 140, touchEnd: 140 })) {
		// The finger rests before it lifts. After a fling, Chromium would take the next tap only as a stop.
		const timestamp = Date.now() / 1000 + (type === "touchEnd" ? 1 : 0);
		await touch.send("Input.dispatchTouchEvent", { type, timestamp, touchPoints: [{ x: x + 100, y: y + down }] });
	}
	await boardIs(page, "0 0 0 0/0 0 0 0/2 0 0 0/16 4 8 4");

	await page.fill("#text", "2\n2 2\n0 6\n");
	await shows(page, "#fault", /3번째 줄, 2행 2열: .*2의 거듭제곱이 아닙니다/);
	await page.fill("#text", tilemax(["gen", "--family", "dense20", "--size", "32"]).replace(/\n\d+/, `\n${2 ** 49}`));
	await page.locator("#board tr").nth(31).waitFor();
	assert.equal(await page.$$eval("#board .tile", illegible), 0);
	assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
	await page.tap("#fit");
	await page.locator("#board.bare").scrollIntoViewIfNeeded();
	await inSight(page, "#board");

	await page.tap("#language");
	await page.tap("#theme");
	await page.reload();
	await shows(page, "[value=watch]", "Watch");
	assert.equal(await page.evaluate("getComputedStyle(document.documentElement).colorScheme"), "light");
});
