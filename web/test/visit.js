// What the browser tests share: one Chromium for each file, and a user's actions.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { address, launch, PATIENCE, toastOf } from "./browser.js";

export const browser = await launch();
after(() => browser.close());

export const RACE = "#board=4_2-2-0-4_0-0-8-0_16-0-0-0_0-2-0-0&depth=10&target=32";

/** Tests with the same options share a tab, where the page opens much sooner than in a new one. */
const tabs = new Map();

async function openTab(options) {
	// Drawing the animations takes much of a test's time.
	const usual = { offline: true, locale: "en-US", reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] };
	const page = await browser.newPage({ ...usual, ...options });
	page.setDefaultTimeout(PATIENCE);
	const faults = [];
	page.on("pageerror", (error) => faults.push(error.message));
	page.on("console", (message) => faults.push(message.text()));
	page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
	return { page, faults };
}

/** Ends the page's workers, and forgets its language and theme. */
async function leave(page) {
	await page.evaluate("localStorage.clear()");
	await page.goto("about:blank");
}

/** A test of the page, which also fails on any error in the page and on any request for the network. */
export function visit(name, { hash = "", ...options }, steps) {
	test(name, async (t) => {
		const key = JSON.stringify(options);
		if (!tabs.has(key)) tabs.set(key, await openTab(options));
		const { page, faults } = tabs.get(key);
		t.after(() => leave(page));
		await page.goto(address + hash);
		await steps(page).finally(() => assert.deepEqual(faults.splice(0), []));
	});
}

export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Waits for the board, written as "2 0/0 4". */
export const boardIs = (page, want) =>
	page.waitForFunction((want) => {
		const tile = (cell) => cell.querySelector("input")?.value || cell.textContent || 0;
		return [...document.querySelector("#board").rows].map((row) => [...row.cells].map(tile).join(" ")).join("/") === want;
	}, want);

export const valueIs = (page, selector, want) =>
	page.waitForFunction(([selector, want]) => document.querySelector(selector).value === want, [selector, want]);

export const arrows = (page) => page.$$eval("#arrows button", (all) => Object.fromEntries(all.map((b) => [b.value, b.textContent])));

export const focused = (page) => page.evaluate("document.activeElement.id");

/** Pastes wherever the focus is. */
export async function paste(page, text) {
	await page.evaluate((text) => navigator.clipboard.writeText(text), text);
	await page.keyboard.press("ControlOrMeta+v");
}

/** Presses a button that copies, and returns what it copied. */
export async function copied(page, button) {
	await page.evaluate("navigator.clipboard.writeText('')");
	assert.equal(await toastOf(page, button), "Copied");
	return page.evaluate("navigator.clipboard.readText()");
}

/** Drops files, which are given as contents by name. */
export async function dropFiles(page, files) {
	const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
	const dataTransfer = await page.evaluateHandle((contents) => {
		const data = new DataTransfer();
		for (const [name, bytes] of contents) data.items.add(new File([new Uint8Array(bytes)], name));
		return data;
	}, contents);
	await page.dispatchEvent("#board", "drop", { dataTransfer });
}
