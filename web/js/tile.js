// How a tile looks, and how a tile is typed.

const SHADES = 15; // in style.css
const FIRST_REUSED_SHADE = 6;
const UNITS = " KMGTP"; // each 1024 times the last
const MOST = 2 ** 62; // the largest tile that Go takes as a number

/**
 * Reads a whole number, also in a short form such as 16K.
 * @param {string} text
 */
export function parseNumber(text) {
	const [, digits, unit] = /^(\d+) ?([KMGTP]?)$/.exec(text.normalize("NFKC").trim().toUpperCase()) ?? [];
	if (digits === undefined) return undefined;
	const number = Number(digits) * 1024 ** UNITS.indexOf(unit);
	return number <= MOST ? number : undefined;
}

/**
 * A whole number in full. String(2 ** 57) ends in zeros, which no tile does.
 * @param {number} number
 */
export const digitsOf = (number) => String(BigInt(number));

/**
 * The least tile that is not below a number.
 * @param {number} number
 */
export function tileFrom(number) {
	let tile = 1;
	while (tile < number) tile *= 2;
	return tile;
}

/**
 * @param {string} text
 * @returns {number | string} a tile, 0 for an empty cell, or else the text
 */
export function parseCell(text) {
	if (/^[.·_-]?$/.test(text.trim())) return 0;
	const number = parseNumber(text);
	if (number === undefined) return text;
	return number === 0 || number === tileFrom(number) ? number : text;
}

/**
 * A tile's digits, or if they are more than `room`, a short form such as 16K.
 * @param {number | string} tile or the text of a bad cell
 * @param {number} room
 */
export function label(tile, room) {
	if (typeof tile === "string" || tile < 1024 || String(tile).length <= room) return String(tile);
	const unit = Math.min(Math.floor(Math.round(Math.log2(tile)) / 10), 5);
	return tile / 1024 ** unit + UNITS[unit];
}

/**
 * Gives an element a tile's colour, and digits of a size that fits its text.
 * @param {HTMLElement} element
 * @param {number | string} cell a tile, 0 for no colour, or the text of a bad cell, which is marked
 * @param {string} text
 */
export function paint(element, cell, text) {
	const tile = typeof cell === "number" ? cell : 0;
	element.ariaInvalid = typeof cell === "string" ? "true" : null;
	const exponent = Math.round(Math.log2(tile));
	const reused = FIRST_REUSED_SHADE + ((exponent - SHADES) % (SHADES - FIRST_REUSED_SHADE));
	if (tile > 0) element.dataset.shade = String(exponent < SHADES ? exponent : reused);
	else delete element.dataset.shade;
	element.style.setProperty("--length", String(Math.max(text.length, 1)));
}
