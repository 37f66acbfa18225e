// The page's words in English.

/**
 * @import { Message } from "#engine"
 * @typedef {number | string} Depth a number of moves, or "unlimited"
 * @typedef {(a: number, b: number) => string} OfNumbers
 * @typedef {(depth: Depth, tile: number) => string} OfQuery
 * @typedef {(text: string) => string} OfText
 */

/**
 * @param {number | undefined} n
 * @param {string} noun
 */
const count = (n, noun) => (n === 1 ? `1 ${noun}` : `${n} ${noun}s`);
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
	seeNotes: "See the note under your text.",
	starting: "Starting…",
	noAnswer: "No answer yet",
	noAnswerWhy: "Correct what is marked in red, or press Solve.",
	solverFailed: "The solver has failed, perhaps for lack of memory. Press Solve to try again.",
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
	badDepth: "The moves allowed must be a whole number, 0 or more.",
	badTarget: "The target must be a tile, such as 2048 or 2K. Leave it empty to find the largest tile.",
	/** @type {OfNumbers} */ roundedTarget: (tile) => `Tiles are powers of two, so the target is ${tile}.`,
	ownQuery: "This board came with its own query, which holds for no other board.",
	solve: "Solve",
	stop: "Stop",

	board: "Board",
	mode: "Mode",
	watch: "Watch",
	play: "Play",
	edit: "Edit",
	fit: "Fit",
	undo: "Undo",
	redo: "Redo",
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
	lineHelp: "The shortest line. Press an arrow to start a game from here.",
	unprovedLineHelp: "The best line so far, which is not proved.",

	played: "Your moves",
	takeBack: "Take back",
	hints: "Hints",
	/** @type {(goal: number, made: number, depth: Depth) => string} */
	playing: (goal, made, depth) => `${goal ? `Make ${goal} · ` : ""}${made}${depth === "unlimited" ? "" : ` / ${depth}`}`,
	hintsWait: "Hints wait for the answer. Stop the search to aim at the best tile so far.",
	playHelp: "Move with the arrow keys or the buttons, or swipe. Z takes a move back.",
	wonHelp: "You have won. Take moves back to try another line.",
	/** @type {(made: number, depth: Depth) => string} */
	lost: (made, depth) => `Lost · ${made}${depth === "unlimited" ? "" : ` / ${depth}`}`,
	/** @type {OfNumbers} */ lostHelp: (goal) => `${goal} can no longer be made. Take moves back, or start again.`,
	/** @type {(goal: number, depth: Depth) => string} */
	hintsHelp: (goal, depth) => `The moves that each direction still needs for ${goal}; “no” means not ${within(depth)}.`,

	editHelp: "Type a power of two, or press + and −. Tab and the arrow keys go from cell to cell.",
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
	size: "Board size",
	format: "Form",
	exponents: "Cells are exponents",
	/** @type {OfText} */ ofSize: (size) => `size ${size}`,
	/** @type {OfText} */ ofForm: (format) => `form “${format}”`,
	ofExponents: "exponents",
	/** @type {OfText} */ readWith: (options) => `Read with ${options}`,
	ofTiles: "plain tiles",
	showFault: "Show",
	hasFault: "has a fault",
	/** @type {OfNumbers} */ moreFaults: (n) => `The text has ${count(n, "more fault")}.`,
	pick: "Which board",
	/** @type {OfNumbers} */ boardOf: (n, all) => `Board ${n} of ${all}`,
	/** @type {OfText} */ fromFile: (name) => `Read from ${name}.`,
	/** @type {OfText} */ fromUnshownFile: (name) => `Read from ${name}, which is too long for the box, or is not text.`,
	/** @type {OfText} */ filesLeftOut: (names) => `The page reads one file at a time, and left out ${names}.`,
	rewritten:
		"The edit did not fit the text's form, so the text was written anew. It now has only the good boards that the page offered, and no titles or comments. Undo brings the text back.",
	/** @type {OfNumbers} */ firstBoards: (n) => `These are the first ${n} boards; the command solves any number.`,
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
	notCopied: "Nothing was copied. First correct what is marked in red.",
	copyByHand: "Copy this:",

	/** @type {OfNumbers} */ inBoard: (n) => `board ${n}`,
	/** @type {OfNumbers} */ inLine: (n) => `line ${n}`,
	/** @type {OfNumbers} */ inRow: (row, column) => (column ? `row ${row}, column ${column}` : `row ${row}`),

	/** @type {Record<string, (message: Message) => string>} by the kind of a fault or a notice */
	messages: {
		"not-a-number": ({ cell }) =>
			`${cell ? `“${cell}”` : "this"} is not a number. Write a tile in plain digits with no quotes, or 0 for none.`,
		"not-a-tile": ({ cell }) => `${cell} is not a power of two.`,
		"not-an-exponent": ({ cell }) => `${cell} is not an exponent from 0 to 53.`,
		"too-large": () => "the tiles may add up to 2^53 at most.",
		"bad-size": () => "a board has 1 to 32 rows, and 1 to 32 columns.",
		"other-size": () => "the board is not of the size in the reading options.",
		"row-width": ({ have, want }) => `the row has ${count(have, "cell")}, and needs ${want}.`,
		"missing-rows": ({ have, want }) => `the board ends after ${have} of its ${count(want, "row")}. A row is lost, or has text in it.`,
		"not-square": ({ have, want }) =>
			`there are ${count(have, "row")} of ${want}, but a board with no size line must be square. Is a row lost?`,
		"not-a-board": ({ have }) => `a line of ${count(have, "cell")} is neither a row nor a board here. Keep only the board's cells.`,
		"no-size": () => "this row has no size line before it, or is one too many for the board above.",
		"wrong-count": ({ have, want }) => `the text announces ${count(want, "board")}, but has ${have}.`,
		"lone-number": () => "a lone number may be a size or an expected answer. Write => before an answer.",
		"bad-answer": () => "an expected answer must be one number.",
		"stray-answer": () => "an expected answer needs a board before it.",
		"two-answers": () => "the board has two expected answers.",
		"two-readings": ({ flags }) =>
			`the text can be read in two ways.${flags ? "" : " Delete rules and labels, and put a blank line after each board."}`,
		"bad-label": () => "the row does not fit the table's labels.",
		"mixed-forms": () => "the boards are written in two forms. Keep to one.",
		"move-input": () => "this is a board with a move to play, as in SWEA 6109. Delete the move to solve the board.",
		"bad-case": () => "the move to play is missing.",
		"packed-board": ({ cell }) => `${cell} looks like a board packed into one number. Write its cells out.`,
		"bad-array": () => "the array cannot be read. Close its brackets, and write every cell out.",
		"bad-json": () => "this is not a board in JSON, such as [[2,0],[4,4]]. Check its brackets, commas and keys.",
		"bad-npy": () => "the .npy file is cut off, or its array is not boards × rows × columns of numbers in C order.",
		"too-long": () => "this is too long. A line or a JSON board may have 1 MiB, and an id 1 KiB.",
		"not-text": () => "this is not text. Unpack an archive, or save a workbook as CSV.",
		"no-board": () => "no board was found.",
		"only-comments": () => "no board was found, because every line is a comment.",
		unreadable: () => "the input cannot be read.",
		"bad-option": ({ cell }) => `“${cell}” in the reading options is not a size such as 4 or 3x5.`,
		"bad-query": ({ cell }) => `the board came with a query that cannot be asked: ${cell}. A good one is {"depth": 8, "target": 64}.`,
		"page-limit": ({ want }) => `the page reads at most ${want} MiB. The command reads any size.`,

		"tile-one": () => "the board has a 1, which was read as a tile. The cells may be exponents.",
		"row-labels": () => "the first column was taken for row labels, not tiles.",
		"column-labels": () => "the first row was taken for column labels, not tiles.",
		"size-and-tiles": () => "the line was read as a size and all the tiles. It may also be one row.",
		"other-reading": () => "the sheet can be read in two ways, and the likelier was taken.",
		"unknown-label": () => "the number after the board was not compared. Label an expected answer with =>, answer, expected or output.",
		"rule-or-row": () => "the line was read as an empty row, but may be a rule.",
		"skipped-number": () => "the line was skipped as a title, but may hold tiles.",
		"one-board": () => "the array was read as one board. It may also hold a board in each row.",
		"outer-depth": () => 'the record\'s "depth" is ignored. To set the moves for one board, write "query": {"depth": 8}.',
	},
};
