// The page's words in English.

/**
 * @typedef {number | string} Depth a number of moves, or "unlimited"
 * @typedef {(a: number, b: number) => string} OfNumbers
 * @typedef {(depth: Depth, tile: number) => string} OfQuery
 */

/** @param {Depth} n */
const moves = (n) => (n === 1 ? "1 move" : `${n} moves`);
/** @param {Depth} depth */
const within = (depth) => (depth === "unlimited" ? "in any number of moves" : `within ${moves(depth)}`);

export const english = {
	title: "tilemax: an exact solver for 2048 without new tiles",
	tagline: "2048 without new tiles, solved exactly.",
	about:
		"A move slides every tile to one wall, and equal neighbours merge. No new tile appears, as in BOJ 12100 and 12094. Everything runs on your device, and nothing is sent anywhere.",
	otherLanguage: "한국어",
	theme: "Switch between light and dark",

	answer: "Answer",
	/** @type {OfQuery} */ askedLargest: (depth) => `Largest tile ${within(depth)}`,
	/** @type {OfQuery} */ askedTarget: (depth, target) => `Fastest way to ${target}, ${within(depth)}`,
	/** @type {OfNumbers} */ made: (tile, n) => (n ? `${tile} in ${moves(n)}` : `${tile}, with no move`),
	noneLarger: "No line makes a larger tile, and none makes this one sooner.",
	noneShorter: "No line makes it sooner.",
	/** @type {OfNumbers} */ atLeast: (tile) => `At least ${tile}`,
	/** @type {OfNumbers} */ atMost: (bound) => `The best so far. The answer is at most ${bound}.`,
	maybeShorter: "No tile is larger, but a shorter line may exist.",
	outOfReach: "Out of reach",
	/** @type {OfNumbers} */ noLine: (target) => `No such line makes ${target}.`,
	notFound: "No line found yet",
	/** @type {OfNumbers} */ atMostMoves: (n) => `At most ${moves(n)}`,
	/** @type {OfNumbers} */ needsAtLeast: (n) => `It takes at least ${moves(n)}.`,
	/** @type {OfNumbers} */ asExpected: (tile) => `The input expects ${tile} too.`,
	/** @type {OfNumbers} */ notAsExpected: (tile) => `The input expects ${tile}.`,
	starting: "Starting…",
	noAnswer: "No answer yet",
	noAnswerWhy: "Correct what is marked in red, or press Solve.",
	proved: "✓ Proved",
	searching: "Searching…",
	unproved: "Not proved",
	/** @type {OfNumbers} */
	effort: (nodes, seconds) =>
		`${nodes.toLocaleString("en")} ${nodes === 1 ? "position" : "positions"} · ${seconds < 1 ? `${Math.ceil(seconds * 1000) || 1} ms` : `${seconds.toFixed(1)} s`}`,

	question: "What to solve",
	depth: "Moves allowed",
	fewer: "One move fewer",
	more: "One move more",
	unlimited: "No limit",
	target: "Target tile",
	noTarget: "largest",
	lower: "Halve the target",
	higher: "Double the target",
	solve: "Solve",
	stop: "Stop",

	board: "Board",
	mode: "Mode",
	watch: "Watch",
	play: "Play",
	edit: "Edit",
	fit: "Fit",
	moves: "Moves",
	U: "Up",
	D: "Down",
	L: "Left",
	R: "Right",
	no: "no",
	/** @type {OfNumbers} */ steps: (n) => `in ${n}`,
	line: "The solver's line",
	first: "Back to the start",
	back: "Previous move",
	next: "Next move",
	run: "Play the line",
	pause: "Pause",
	/** @type {OfNumbers} */ moveOf: (n, all) => `Move ${n} of ${all}`,
	valuesHelp: "Each arrow shows the largest tile you can make if you start with it.",
	/** @type {OfNumbers} */ stepsHelp: (target) => `Each arrow shows how soon you can make ${target} if you start with it.`,
	lineHelp: "The shortest line. Press an arrow to take over from here.",
	unprovedLineHelp: "The best line so far, which is not proved.",

	played: "Your moves",
	undo: "Undo",
	hints: "Hints",
	/** @type {(goal: number, made: number, depth: Depth) => string} */
	playing: (goal, made, depth) => `${goal ? `Make ${goal} · ` : ""}${made}${depth === "unlimited" ? "" : ` / ${depth}`}`,
	hintsWait: "Hints wait for the answer. Stop the search to aim at the best tile so far.",
	playHelp: "Move with the arrow keys or the buttons, or swipe. Z undoes.",
	/** @type {(goal: number, depth: Depth) => string} */
	hintsHelp: (goal, depth) => `The moves that each direction still needs for ${goal}; “no” means not ${within(depth)} from here.`,

	editHelp: "Type a power of two, or press + and −. The arrow keys go from cell to cell.",
	/** @type {OfNumbers} */ cell: (row, column) => `Row ${row}, column ${column}`,
	rows: "Rows",
	columns: "Columns",
	clear: "Clear",

	source: "Your board: type, paste, or drop a file",
	pasteHere: "A judge's input, a spreadsheet, JSON…",
	drop: "Drop a file of boards",
	random: "Random",
	open: "File",
	options: "Reading options",
	pick: "Which board",
	/** @type {OfNumbers} */ boardOf: (n, all) => `Board ${n} of ${all}`,
	/** @type {OfNumbers} */ lineNumber: (n) => `Line ${n}`,
	/** @type {(name: string) => string} */ fromFile: (name) => `Read from ${name}.`,
	/** @type {OfNumbers} */ firstBoards: (n) => `These are the first ${n} boards; the command solves any number.`,
	/** @type {OfNumbers} */ tooLarge: (mib) => `the page reads at most ${mib} MiB; the command reads any size`,
	examples: "Examples",
	exampleClassic: "4×4, five moves",
	exampleJudge: "The sample of BOJ 12100",
	exampleTarget: "A race to 32",
	exampleMixed: "8×8, ten moves",
	exampleDense: "20×20, as in BOJ 12094",
	exampleLargest: "32×32, the largest",
	exampleLong: "A long search",
	copyLink: "Copy link",
	copyBoard: "Copy board",
	copied: "Copied",
	copyByHand: "Copy this:",
};
