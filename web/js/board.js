// Draws the board at a legible size, and animates a move.

import { byId, make } from "#dom";
import { slides } from "#slides";
import { label, paint } from "#tile";

/** @import { Cell, Slide } from "#slides" */

const LEAST_FONT = 11; // pixels; a board that needs more room than there is scrolls
const DIGIT_WIDTH = 6.4; // at that size
const MOST_PITCH = 124;
const LARGE_SIDE = 13;
const AROUND_BOARD = 300; // the height of the page's header and the stage's controls
const SLIDE = { duration: 170, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const table = /** @type {HTMLTableElement} */ (byId("board"));
const frame = byId("table");
const fit = byId("fit");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {number[][]} what is shown, or will be once the tiles have slid */
let shown = [];
let pitch = 0;
/** @type {number | undefined} */
let landing;

/**
 * Sets the size of the cells.
 * @returns {number} how many digits a cell has room for
 */
function measure() {
	const [height, width] = [shown.length, shown[0].length];
	frame.classList.toggle("large", Math.max(height, width) >= LARGE_SIDE);
	const style = getComputedStyle(frame);
	const across = (frame.clientWidth - 2 * Number.parseFloat(style.getPropertyValue("--beside"))) / (width + 0.1);
	const down = Math.max(innerHeight - AROUND_BOARD - 2 * Number.parseFloat(style.getPropertyValue("--above")), 300) / height;
	const longest = Math.max(...shown.flat().map((tile) => label(tile, 0).length), 2);
	const legible = Math.ceil(longest * DIGIT_WIDTH) + 3;
	fit.hidden = across >= legible;
	const least = !fit.hidden && fit.ariaPressed === "true" ? 0 : legible;
	pitch = Math.floor(Math.max(Math.min(across, down, MOST_PITCH), least));
	table.classList.toggle("bare", pitch < legible);
	frame.style.setProperty("--pitch", `${pitch}px`);
	frame.style.setProperty("--gap", `${Math.max(Math.floor(pitch * 0.085), 1)}px`);
	frame.style.setProperty("--least-font", `${LEAST_FONT}px`);
	// Where the board does not scroll, a sideways swipe is a move in any mode.
	table.style.touchAction = pitch > across ? "" : "pan-y pinch-zoom";
	return Math.floor((pitch * 0.9) / DIGIT_WIDTH);
}

/**
 * Fills the table with what `content` makes for each cell.
 * @param {number[][]} rows
 * @param {(tile: number, cell: Cell, room: number) => Node | string} content
 */
export function fill(rows, content) {
	clearTimeout(landing);
	landing = undefined;
	shown = rows;
	const room = measure();
	const body = rows.map((row, r) => make("tr", {}, ...row.map((tile, c) => make("td", {}, content(tile, [r, c], room)))));
	table.replaceChildren(make("tbody", {}, ...body));
}

/** @param {number[][]} rows */
export function draw(rows) {
	const largest = Math.max(...rows.flat());
	fill(rows, (tile, _, room) => {
		if (tile === 0) return "";
		const text = label(tile, room);
		const element = make("div", { className: "tile", textContent: text });
		if (text !== String(tile)) element.title = String(tile);
		element.classList.toggle("top", tile === largest);
		paint(element, tile, text);
		return element;
	});
}

/** @param {Cell} cell */
const tileAt = ([r, c]) => table.rows[r].cells[c].firstElementChild;

/**
 * @param {Slide[]} paths
 * @param {PlaybackDirection} direction
 */
function slide(paths, direction) {
	for (const { from, to } of paths) {
		const [down, across] = [(to[0] - from[0]) * pitch, (to[1] - from[1]) * pitch];
		if (down || across) tileAt(from)?.animate({ translate: ["0 0", `${across}px ${down}px`] }, { ...SLIDE, direction, fill: "forwards" });
	}
}

/**
 * Shows the board that a move leads to, or with `undone`, the one that it came from.
 * @param {number[][]} rows
 * @param {string} move
 * @param {boolean} undone
 */
export function animate(rows, move, undone) {
	const [before, vertical] = [shown, "UD".includes(move)];
	if (calm.matches || undone) {
		draw(rows);
		if (!calm.matches) slide(slides(rows, before, vertical), "reverse");
		return;
	}
	if (landing !== undefined) draw(before);
	const paths = slides(before, rows, vertical);
	slide(paths, "normal");
	shown = rows;
	landing = window.setTimeout(() => {
		draw(rows);
		const merged = paths.filter(({ to }, i) => to === paths[i - 1]?.to);
		for (const { to } of merged) tileAt(to)?.animate({ scale: [1, 1.14, 1] }, { duration: 200, easing: "ease-out" });
	}, SLIDE.duration);
}

/** @param {() => void} redraw is called when the cells need another size */
export function onResize(redraw) {
	fit.onclick = () => {
		fit.ariaPressed = String(fit.ariaPressed !== "true");
		redraw();
	};
	// A phone's height changes with its keyboard and its address bar, which must not redraw a cell that is being typed in.
	let width = innerWidth;
	addEventListener("resize", () => {
		if (width !== innerWidth) redraw();
		width = innerWidth;
	});
}
