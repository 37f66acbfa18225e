// Small helpers for the document. Text reaches it only as textContent or as a value, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id of an input or a textarea */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
	const element = document.createElement(tag);
	Object.assign(element, properties);
	element.append(...children);
	return element;
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
	if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
	button.ariaDisabled = String(!enabled);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Returns a function that calls back once typing has paused.
 * @param {() => void} callback
 */
export function afterTyping(callback) {
	let timer = 0;
	return () => {
		clearTimeout(timer);
		timer = window.setTimeout(callback, 300);
	};
}

/**
 * A number if the text is plainly one, and else the text, for Go to refuse by name.
 * @param {string} text
 */
export function typed(text) {
	const plain = text
		.normalize("NFKC")
		.trim()
		.replace(/^0+(?=\d)/, "");
	return String(Number(plain)) === plain && Number.isFinite(Number(plain)) ? Number(plain) : plain;
}
