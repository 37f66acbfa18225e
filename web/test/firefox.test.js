// Playwright needs a patched or newer Firefox, so Puppeteer drives Debian's.

import assert from "node:assert/strict";
import test from "node:test";
import puppeteer from "puppeteer-core";
import { address, PATIENCE, toastOf } from "./browser.js";

test("in Firefox, the page opens from disk, solves, stops, and copies its link", async (t) => {
	const browser = await puppeteer.launch({
		browser: "firefox",
		executablePath: process.env.FIREFOX,
		timeout: PATIENCE,
		// Puppeteer's profile has switched off updates and telemetry already.
		extraPrefsFirefox: {
			"dom.events.testing.asyncClipboard": true, // lets the test read the clipboard with no prompt
			"intl.accept_languages": "en-US",
			"network.captive-portal-service.enabled": false,
			"network.connectivity-service.enabled": false,
			"network.dns.disabled": true,
		},
	});
	t.after(() => browser.close());
	const page = await browser.newPage();
	page.setDefaultTimeout(PATIENCE);
	const shows = (selector, text) =>
		page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), { polling: 50 }, selector, text);
	await page.setViewport({ width: 1200, height: 900 });
	await page.goto(address);
	await shows('#answer[data-status="proved"]', "128 in 5 moves");

	await page.select("#examples", "A long search");
	await shows('#answer[data-status="searching"]', "At least");
	await page.click("#stop");
	await shows('#answer[data-status="unproved"]', "Not proved");

	await page.select("#examples", "The sample of BOJ 12100");
	await shows('#answer[data-status="proved"]', "16 in 1 move");
	assert.equal(await toastOf(page, "#copy-link"), "Copied");
	assert.equal(await page.evaluate("navigator.clipboard.readText()"), `${address}#board=3_2-2-2_4-4-4_8-8-8&depth=5`);
});
