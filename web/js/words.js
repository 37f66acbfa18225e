// Puts the page into its language.

import { english } from "#english";
import { korean } from "#korean";
import { digitsOf } from "#tile";

/**
 * @import { Message } from "#engine"
 * @typedef {Exclude<keyof typeof english, "messages">} Key
 */

let language = english;

/**
 * @param {Key} key
 * @param {unknown[]} values
 * @returns {string}
 */
export function say(key, ...values) {
	const words = language[key];
	const exact = values.map((value) => (typeof value === "number" && value > 2 ** 53 ? digitsOf(value) : value));
	return typeof words === "string" ? words : Reflect.apply(words, undefined, exact);
}

/**
 * Puts a fault into words: its place, and then its cause.
 * @param {Message} message
 */
export function explain(message) {
	const { kind, board, line, row, column } = message;
	const places = [board && say("inBoard", board), line && say("inLine", line), row && say("inRow", row, column)];
	const place = places.filter(Boolean).join(", ");
	const cause = (language.messages[kind] ?? language.messages.unreadable)(message);
	const sentence = place ? `${place}: ${cause}` : cause;
	return sentence[0].toUpperCase() + sentence.slice(1);
}

/** @param {"en" | "ko"} code */
export function setLanguage(code) {
	language = code === "ko" ? korean : english;
	document.documentElement.lang = code;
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
