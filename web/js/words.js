// Puts the page into its language.

import { english } from "#english";
import { faults, korean } from "#korean";

/** @typedef {keyof typeof english} Key */

let language = "en";

/**
 * @param {Key} key
 * @param {unknown[]} values
 * @returns {string}
 */
export function say(key, ...values) {
	const words = (language === "ko" ? korean : english)[key];
	return typeof words === "string" ? words : Reflect.apply(words, undefined, values);
}

/**
 * A message of Go's, with the parts that the language knows put into it.
 * @param {string} message
 */
export const explain = (message) => (language === "ko" ? faults.reduce((text, [from, to]) => text.replace(from, to), message) : message);

/** @param {"en" | "ko"} code */
export function setLanguage(code) {
	document.documentElement.lang = language = code;
	document.title = say("title");
	for (const element of /** @type {NodeListOf<HTMLElement>} */ (
		document.querySelectorAll("[data-say], [data-label], [data-placeholder]")
	)) {
		const { say: text, label, placeholder } = /** @type {Record<string, Key | undefined>} */ (element.dataset);
		if (text) element.textContent = say(text);
		if (label) element.ariaLabel = say(label);
		if (label && element.matches("button")) element.title = say(label);
		if (placeholder) element.setAttribute("placeholder", say(placeholder));
	}
}
