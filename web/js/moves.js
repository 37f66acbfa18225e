// The four arrows with their values, and a line as a row of buttons.

import { byId, enable, make } from "#dom";
import { label } from "#tile";
import { say } from "#words";

/**
 * @import { Answer, Direction } from "../tilemax.mjs"
 * @typedef {{ text: string, spoken?: string, best?: boolean, unproved?: boolean }} Value
 */

/** @param {string} move */
function moveButton(move) {
	const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
	use.setAttribute("href", "#i-arrow");
	svg.append(use);
	return make("button", { type: "button", value: move }, svg);
}

/** @param {string} move */
const nameOf = (move) => say(/** @type {Direction} */ (move));

const arrows = /** @type {Direction[]} */ ([..."LUDR"]).map((move) => {
	const button = moveButton(move);
	return { move, button, value: button.appendChild(make("b")) };
});

/** @param {(move: string) => void} play */
export function onArrow(play) {
	for (const { move, button } of arrows) {
		button.onclick = () => play(move);
		byId("arrows").append(button);
	}
}

/**
 * The value of a first move: the fewest moves to the goal if the record has those, and else the largest tile.
 * @param {Answer | undefined} record
 * @param {Direction} move
 * @returns {Value}
 */
export function valueIn(record, move) {
	const { each_steps, each_move, each_bound, exact } = record ?? {};
	const values = each_steps ?? each_move;
	if (!values) return { text: "…" };
	const value = values[move];
	const known = Object.values(values).filter((v) => v !== null);
	if (!exact) {
		const bound = each_bound?.[move];
		const range = each_steps ? `≤ ${value}` : `${label(value ?? 0, 0)}–${label(bound ?? 0, 0)}`;
		const text = typeof value === "number" ? range : "?";
		return { text, spoken: `${text}, ${say("unproved")}`, unproved: true };
	}
	if (typeof value !== "number") return { text: each_steps ? say("no") : "" };
	if (each_steps) return { text: say("steps", value), best: value === Math.min(...known) };
	return { text: label(value, 6), best: value === Math.max(...known) };
}

/**
 * @param {string} movable the moves that change the board
 * @param {(move: Direction) => Value} valueFor
 */
export function showArrows(movable, valueFor) {
	for (const { move, button, value } of arrows) {
		const changes = movable.includes(move);
		const { text, spoken = text, best = false, unproved = false } = changes ? valueFor(move) : { text: "" };
		enable(button, changes);
		value.textContent = text;
		button.ariaLabel = spoken ? `${nameOf(move)}: ${spoken}` : nameOf(move);
		button.classList.toggle("best", best);
		button.classList.toggle("unproved", unproved);
	}
}

/**
 * @param {HTMLElement} list
 * @param {string} line
 * @param {number} done how many of its moves are made
 * @param {(done: number) => void} jump
 */
export function showLine(list, line, done, jump) {
	if (list.textContent !== line) {
		list.replaceChildren(...[...line].map((move) => make("li", {}, moveButton(move))));
		for (const button of list.querySelectorAll("button")) button.append(button.value);
	}
	list.querySelectorAll("button").forEach((button, i) => {
		const current = i + 1 === done;
		// style.css snaps the list to whole rows.
		if (current && button.ariaCurrent !== "true") list.scrollTop = button.offsetTop + button.offsetHeight - list.clientHeight;
		button.ariaCurrent = String(current);
		button.ariaLabel = `${i + 1}: ${nameOf(line[i])}`;
		button.tabIndex = -1; // a long line would be as many tab stops, and the buttons beside it do the same
		button.classList.toggle("done", i < done);
		button.onclick = () => jump(i + 1);
	});
}
