// Keys and swipes.

import { byId } from "#dom";

/** @type {Record<string, [move: string, across: number, down: number]>} */
const ARROWS = { ArrowUp: ["U", 0, -1], ArrowDown: ["D", 0, 1], ArrowLeft: ["L", -1, 0], ArrowRight: ["R", 1, 0] };
const LEAST_SWIPE = 24; // pixels
const SCROLL = 80;

/**
 * Whether the event's element takes text.
 * @param {Event} event
 */
export const inField = ({ target }) => target instanceof Element && target.matches("input:not([type=checkbox]), textarea");

/**
 * Takes Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, also in a field, whose own history knows only that field.
 * @param {() => void} undo
 * @param {() => void} redo
 */
export function onHistoryKeys(undo, redo) {
	addEventListener("keydown", (event) => {
		if (event.altKey || !(event.ctrlKey || event.metaKey)) return;
		// A Korean keyboard has no Latin letter in `key`.
		const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
		if (letter === "Z" && !event.shiftKey) undo();
		else if (letter === "Z" || (letter === "Y" && event.ctrlKey)) redo();
		else return;
		event.preventDefault();
	});
}

/**
 * @param {(move: string) => void} play
 * @param {Record<string, () => void>} shortcuts by KeyboardEvent.code, which is the same with a Korean keyboard
 */
export function onGestures(play, shortcuts) {
	const viewport = byId("viewport");
	addEventListener("keydown", (event) => {
		if (inField(event) || event.altKey || event.ctrlKey || event.metaKey) return;
		const arrow = ARROWS[event.key];
		// During a game, a closed list leaves the arrows to the board.
		if (arrow && event.target instanceof HTMLSelectElement && byId("stage").dataset.mode !== "play") return;
		if (arrow && event.shiftKey) viewport.scrollBy(arrow[1] * SCROLL, arrow[2] * SCROLL);
		else if (arrow) play(arrow[0]);
		else if (shortcuts[event.code]) shortcuts[event.code]();
		else return;
		event.preventDefault();
	});

	/** @type {PointerEvent | undefined} */
	let down;
	byId("board").onpointerdown = (event) => {
		down = event.isPrimary && !inField(event) ? event : undefined;
	};
	addEventListener("pointercancel", () => {
		down = undefined; // the browser took it as a scroll
	});
	addEventListener("pointerup", (event) => {
		if (!down) return;
		const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
		down = undefined;
		if (Math.hypot(x, y) < LEAST_SWIPE) return;
		if (Math.abs(x) > Math.abs(y)) play(x < 0 ? "L" : "R");
		else play(y < 0 ? "U" : "D");
	});
}
