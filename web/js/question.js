// The form for the depth and the target. Go judges what is typed.

import { afterTyping, byId, inputById, typed } from "#dom";

/** @import { Query } from "#engine" */

const [depth, target, unlimited] = ["depth", "target", "unlimited"].map(inputById);
const DEFAULT_DEPTH = 5;
const ANY = "∞";

let lastDepth = DEFAULT_DEPTH;

/** @returns {Query} */
export function getQuery() {
	return {
		depth: depth.value === ANY ? "unlimited" : typed(depth.value),
		target: target.value.trim() ? typed(target.value) : undefined,
	};
}

/** @param {Query} query */
export function setQuery(query) {
	unlimited.checked = query.depth === "unlimited";
	depth.value = unlimited.checked ? ANY : String(query.depth ?? DEFAULT_DEPTH);
	target.value = String(query.target ?? "");
}

/**
 * @param {() => void} ask is called when the query has changed
 * @param {() => number} largest gives the board's largest tile, above which targets start
 */
export function onQuestion(ask, largest) {
	let asked = "";
	const askAgain = () => {
		asked = JSON.stringify(getQuery());
		setQuery(getQuery());
		ask();
	};
	/** @param {(depth: number, target: number) => Query} change */
	const changing = (change) => () => {
		if (/^\d+$/.test(depth.value)) lastDepth = Number(depth.value);
		setQuery({ ...getQuery(), ...change(lastDepth, Number(target.value) || 0) });
		askAgain();
	};
	byId("fewer").onclick = changing((depth) => ({ depth: Math.max(depth - 1, 0) }));
	byId("more").onclick = changing((depth) => ({ depth: depth + 1 }));
	byId("lower").onclick = changing((_, target) => ({ target: target > 2 * largest() ? Math.ceil(target / 2) : undefined }));
	byId("higher").onclick = changing((_, target) => ({ target: 2 * (target || largest() || 1) }));
	unlimited.onchange = changing((depth) => ({ depth: unlimited.checked ? "unlimited" : depth }));
	const typing = afterTyping(() => asked === JSON.stringify(getQuery()) || askAgain());
	depth.oninput = target.oninput = () => {
		asked = "";
		typing();
	};
	byId("question").onsubmit = (event) => {
		event.preventDefault();
		askAgain();
	};
}
