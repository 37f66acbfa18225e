// Opens the built page from disk in Chromium, with no network.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { built } from "./built.js";

export const address = pathToFileURL(join(built, "tilemax.html")).href;

export const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

// Playwright switches off Chromium's background networking, updates and reports.
export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });

/** Waits for a proved answer with this headline, and for the values on the arrows. */
export async function solved(page, headline = /./) {
	await page.locator('#answer[data-status="proved"] #headline').filter({ hasText: headline }).waitFor();
	await page.locator("#stop").waitFor({ state: "hidden" });
}
