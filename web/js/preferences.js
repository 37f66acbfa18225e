// The language and the theme. They follow the browser's until the user chooses.

import { byId } from "#dom";
import { setLanguage } from "#words";

const root = document.documentElement;

/**
 * @param {string} key
 * @param {string} [value] to store first
 */
function remembered(key, value) {
	try {
		if (value) localStorage.setItem(`tilemax.${key}`, value);
		return localStorage.getItem(`tilemax.${key}`);
	} catch {
		return value; // the browser allows no storage
	}
}

/** @param {() => void} reworded is called when the language has changed */
export function applyPreferences(reworded) {
	setLanguage((remembered("language") ?? navigator.language).startsWith("ko") ? "ko" : "en");
	byId("language").onclick = () => {
		setLanguage(root.lang === "ko" ? "en" : "ko");
		remembered("language", root.lang);
		reworded();
	};
	// A script in the head of page.html has set the remembered theme, before the first paint.
	byId("theme").onclick = () => {
		const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
		root.dataset.theme = dark ? "light" : "dark";
		remembered("theme", root.dataset.theme);
	};
}
