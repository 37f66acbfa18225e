// Draws the board at a legible size, and animates a move.

import { byId, make } from "#dom";
import { slides } from "#slides";
import { label, paint } from "#tile";

/**
 * @import { Cells } from "#engine"
 * @import { Cell, Slide } from "#slides"
 */

const LEAST_FONT = 11; // pixels; a board that needs more room than there is scrolls
const DIGIT_WIDTH = 6.4; // at that size
const CELL_MARGIN = 3; // pixels of a cell's pitch that hold no digit
const MOST_CHARACTERS = 4; // that a cell grows for, as in 512K
const MOST_PITCH = 124;
const LARGE_SIDE = 13;
const SLIDE = { duration: 170, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const table = /** @type {HTMLTableElement} */ (byId("board"));
const [stage, room, viewport, fit] = ["stage", "room", "viewport", "fit"].map(byId);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Cells} what is shown, or will be once the tiles have slid */
let shown = Array(4).fill([0, 0, 0, 0]);
let pitch = 0;
/** @type {number | undefined} */
let landing;

/**
 * Sizes the cells for the room that style.css gives the board. The room does not depend on the tiles, so the controls stay put.
 * @param {Cells} cells
 * @param {boolean} mayFit whether Fit may shrink the cells until they have no digits
 * @returns {number} how many digits a cell has room for
 */
export function measure(cells, mayFit) {
	shown = cells;
	const [height, width] = [cells.length, cells[0].length];
	stage.classList.toggle("large", Math.max(height, width) >= LARGE_SIDE);
	stage.style.setProperty("--shape", `${width} / ${height}`);
	const across = room.clientWidth / (width + 0.1);
	const down = room.clientHeight / (height + 0.1);
	const longest = Math.max(...cells.flat().map((cell) => label(cell, 0).length), 2);
	const legible = Math.ceil(Math.min(longest, MOST_CHARACTERS) * DIGIT_WIDTH) + CELL_MARGIN;
	const whole = Math.floor(Math.min(across, down, MOST_PITCH));
	fit.hidden = !mayFit || whole >= legible;
	pitch = Math.max(whole, !fit.hidden && fit.ariaPressed === "true" ? 2 : legible);
	const gap = Math.max(Math.floor(pitch * 0.085), 1);
	table.classList.toggle("bare", pitch < legible);
	const pixels = { pitch, gap, "least-font": LEAST_FONT, "board-width": width * pitch + gap, "board-height": height * pitch + gap };
	for (const [name, value] of Object.entries(pixels)) stage.style.setProperty(`--${name}`, `${value}px`);
	// Where the board does not scroll, a sideways swipe is a move in any mode.
	table.style.touchAction = pitch > across ? "" : "pan-y pinch-zoom";
	return Math.floor((pitch * 0.9) / DIGIT_WIDTH);
}

/** @param {(Node | string)[][]} contents for each cell of the table */
export function fill(contents) {
	clearTimeout(landing);
	landing = undefined;
	const rows = contents.map((row) => make("tr", {}, ...row.map((content) => make("td", {}, content))));
	table.replaceChildren(make("tbody", {}, ...rows));
}

/** @param {Cells} cells */
export function draw(cells) {
	const digits = measure(cells, true);
	const largest = Math.max(...cells.flat().filter((cell) => typeof cell === "number"));
	/** @param {number | string} cell */
	const tile = (cell) => {
		if (cell === 0) return "";
		const text = label(cell, digits);
		const element = make("div", { className: "tile", textContent: text });
		if (text !== String(cell)) element.title = String(cell);
		element.classList.toggle("top", cell === largest);
		paint(element, cell, text);
		return element;
	};
	fill(cells.map((row) => row.map(tile)));
}

export const redraw = () => draw(shown);

/** Empties the board, and keeps its shape. */
export const drawNothing = () => draw(shown.map((row) => row.map(() => 0)));

/** Scrolls a large board to its first bad cell. The page itself does not scroll. */
export function revealBadCell() {
	const cell = table.querySelector("[aria-invalid]")?.parentElement;
	if (!cell) return;
	viewport.scrollTo(cell.offsetLeft + (pitch - viewport.clientWidth) / 2, cell.offsetTop + (pitch - viewport.clientHeight) / 2);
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
 * Shows the board that a move leads to, or with `undone`, the board before that move.
 * @param {number[][]} rows
 * @param {string} move
 * @param {boolean} undone
 */
export function animate(rows, move, undone) {
	const before = /** @type {number[][]} */ (shown); // only a board with no bad cell moves
	const vertical = "UD".includes(move);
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

/** @param {() => void} refit is called when the cells may need another size */
export function onResize(refit) {
	fit.onclick = () => {
		fit.ariaPressed = String(fit.ariaPressed !== "true");
		refit();
	};
	// A refit can change the room again, which a ResizeObserver allows only in the next frame.
	new ResizeObserver(() => requestAnimationFrame(refit)).observe(room);
}
