// Times the page in headless Chromium, from disk, and prints a table. Run `web/ci.sh bench`.

import { address, launch, solved } from "./browser.js";
import { tilemax } from "./built.js";

const RUNS = 5;

// This and paste run in the page. answered gives the time of the next frame that has a proved answer.
function timeAnswers() {
	window.answered = () =>
		new Promise((resolve) => {
			const observer = new MutationObserver((changes) => {
				if (!changes.some(({ target }) => target.dataset.status === "proved")) return;
				observer.disconnect();
				requestAnimationFrame(() => resolve(performance.now()));
			});
			observer.observe(document, { subtree: true, attributeFilter: ["data-status"] });
		});
	window.first = window.answered();
}

async function paste(text) {
	const clipboardData = new DataTransfer();
	clipboardData.setData("text", text);
	const [start, answered] = [performance.now(), window.answered()];
	dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	const answer = (await answered) - start;
	while (!document.querySelector("#stop").hidden) await new Promise(requestAnimationFrame);
	return [answer, performance.now() - start];
}

const times = [];
const browser = await launch();
for (let seed = 1; seed <= RUNS; seed++) {
	const page = await browser.newPage({ locale: "en-US" }); // in a context of its own, so nothing is cached
	await page.addInitScript(timeAnswers);
	await page.goto(address);
	const first = await page.evaluate("first");
	await page.fill("#depth", "10");
	await page.press("#depth", "Enter");
	await solved(page);
	times.push([first, ...(await page.evaluate(paste, tilemax(["gen", "--family", "dense20", "--seed", String(seed)])))]);
	await page.close();
}
console.log(`| Chromium ${browser.version()}, ${RUNS} runs | Median | Slowest |\n|---|--:|--:|`);
await browser.close();
[
	"From opening to the first answer",
	"From pasting a dense20 board to its answer and line at depth 10",
	"The same, with the values on the arrows",
].forEach((name, i) => {
	const sorted = times.map((run) => run[i] / 1000).sort((a, b) => a - b);
	console.log(`| ${name} | ${sorted[RUNS >> 1].toFixed(2)} s | ${sorted[RUNS - 1].toFixed(2)} s |`);
});
