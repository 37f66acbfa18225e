// How a tile looks.

const SHADES = 15; // in style.css
const FIRST_REUSED_SHADE = 6;

/**
 * A tile's digits, or if they are more than `room`, a short form such as 16K.
 * @param {number} tile
 * @param {number} room
 */
export function label(tile, room) {
	if (tile < 1024 || String(tile).length <= room) return String(tile);
	const unit = Math.min(Math.floor(Math.round(Math.log2(tile)) / 10), 5);
	return tile / 1024 ** unit + " KMGTP"[unit];
}

/**
 * Gives an element a tile's colour, and digits of a size that fits its text.
 * @param {HTMLElement} element
 * @param {number} tile 0 for no colour
 * @param {string} text
 */
export function paint(element, tile, text) {
	const exponent = Math.round(Math.log2(tile));
	const reused = FIRST_REUSED_SHADE + ((exponent - SHADES) % (SHADES - FIRST_REUSED_SHADE));
	if (tile > 0) element.dataset.shade = String(exponent < SHADES ? exponent : reused);
	else delete element.dataset.shade;
	element.style.setProperty("--length", String(Math.max(text.length, 1)));
}
