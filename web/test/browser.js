// Opens the built page from disk in Chromium, with no network.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { built } from "./built.js";

export const address = pathToFileURL(join(built, "tilemax.html")).href;

/** How many milliseconds one step may take. Only a failing test waits so long. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

// ci.sh finds the browser. Playwright switches off its background networking, updates and reports.
// Optimising the WebAssembly anew for each visit costs more than the tests' short searches gain.
export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--js-flags=--liftoff-only"] });

/** Acts, and returns the toast that follows. A toast soon goes, so a busy machine could miss it by polling. */
export async function toastAfter(page, act) {
	await page.evaluate(() => {
		const toast = document.querySelector("#toast");
		toast.textContent = "";
		window.toasted = "";
		new MutationObserver(() => {
			window.toasted ||= toast.textContent;
		}).observe(toast, { childList: true });
	});
	await act();
	return (await page.waitForFunction(() => window.toasted)).jsonValue();
}

/** Presses a button, and returns its toast. */
export async function toastOf(page, button) {
	await page.focus(button);
	return toastAfter(page, () => page.keyboard.press("Enter"));
}

/** Waits for a proved answer with this headline, and for the values on the arrows. */
export async function solved(page, headline = /./) {
	await page.locator('#answer[data-status="proved"] #headline').filter({ hasText: headline }).waitFor();
	await page.locator("#stop").waitFor({ state: "hidden" });
}
