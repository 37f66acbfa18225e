// The form for the depth and the target.

import { DEFAULT_DEPTH } from "#document";
import { byId, inputById, setValue, write } from "#dom";
import { ownFormKey } from "#state";
import { digitsOf, parseNumber } from "#tile";
import { say } from "#words";

/**
 * @import { Doc, Form } from "#document"
 * @import { State } from "#state"
 * @import { Store } from "#store"
 */

const [depth, target, unlimited] = ["depth", "target", "unlimited"].map(inputById);
const ANY = "∞";

/**
 * A change to a query that a board brought stays with that board.
 * @param {State} state
 * @param {Partial<Form>} change
 * @returns {Doc}
 */
function withForm(state, change) {
	const { doc } = state;
	const form = { ...state.form, ...change };
	const key = ownFormKey(state);
	return key ? { ...doc, ownForms: { ...doc.ownForms, [key]: form } } : { ...doc, form };
}

/**
 * @param {Store} store
 * @param {() => void} solve
 */
export function onQuestion(store, solve) {
	/** @param {(now: { depth: number, target: number, largest: number }) => Partial<Form>} step */
	const stepping = (step) => () =>
		store.change((state) => {
			const depth = parseNumber(state.form.depth) ?? parseNumber(state.form.limit ?? "") ?? Number(DEFAULT_DEPTH);
			return withForm(state, step({ depth, target: state.query?.target ?? 0, largest: state.board?.tops[0] ?? 0 }));
		});
	byId("fewer").onclick = stepping((now) => ({ depth: String(Math.max(now.depth - 1, 0)) }));
	byId("more").onclick = stepping((now) => ({ depth: String(now.depth + 1) }));
	byId("lower").onclick = stepping((now) => ({ target: now.target > Math.max(2 * now.largest, 1) ? digitsOf(now.target / 2) : "" }));
	byId("higher").onclick = stepping((now) => ({ target: digitsOf(2 * (now.target || now.largest || 1)) }));
	unlimited.onchange = () => {
		const { checked } = unlimited;
		stepping((now) => ({ depth: checked ? "unlimited" : String(now.depth), limit: String(now.depth) }))();
	};
	for (const field of [depth, target]) {
		field.oninput = () => {
			const value = field === depth && field.value === ANY ? "unlimited" : field.value;
			store.type(field, (state) => withForm(state, { [field.id]: value }));
		};
	}
	byId("question").onsubmit = async (event) => {
		event.preventDefault();
		await store.settle();
		solve();
	};
}

/** @param {State} state */
export function showQuestion({ form, formFault, query, entry }) {
	unlimited.checked = form.depth === "unlimited";
	setValue(depth, unlimited.checked ? ANY : form.depth);
	setValue(target, form.target);
	depth.ariaInvalid = String(formFault === "badDepth");
	target.ariaInvalid = String(formFault === "badTarget");
	write("query-fault", formFault ? say(formFault) : "");
	const rounded = query?.target && query.target !== parseNumber(form.target);
	const notes = [
		entry?.query && say("ownQuery"),
		query?.timeout && say("ownTimeout", query.timeout),
		rounded && say("roundedTarget", query.target),
	];
	write("query-note", notes.filter(Boolean).join(" "));
}
