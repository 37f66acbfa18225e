// The types of tilemax.mjs.

/** A board's rows, as arrays or typed arrays. A cell is a power of two, or 0 if it is empty. */
export type Rows = readonly (ArrayLike<number> | ArrayLike<bigint>)[];

/** What to find out about a board. */
export interface Query {
	/** The moves allowed. The default is 5. */
	depth?: number | "unlimited";
	/** Asks for the fewest moves that make this tile or a larger one. */
	target?: number;
	/** With a target, skips the search for the largest tile. The answer then has no `tile` and no `bound`. */
	target_only?: boolean;
	/** Asks for the shortest line. */
	moves?: boolean;
	/** Asks for the largest tile after each first move. */
	each_move?: boolean;
	/** Asks for the fewest moves to the target, or else to the largest tile, after each first move. */
	each_steps?: boolean;
	/** A time limit, such as "50ms". */
	timeout?: string;
}

export type Direction = "U" | "D" | "L" | "R";

/** A value for each first move, or null where the move has no value. */
export type ByMove = Record<Direction, number | null>;

/** A record of `tilemax solve --format jsonl`. */
export interface Answer {
	board: number;
	/** The largest tile that was found. */
	tile: number;
	/** Whether everything asked for is proved. */
	exact: boolean;
	/** In a record that is not exact, an upper limit on the largest tile. */
	bound?: number;
	/** The line, such as "LU". */
	moves?: string;
	/** The moves that make the target, or null if no line was found. */
	steps?: number | null;
	/** In a record that is not exact, a lower limit on `steps`. */
	min_steps?: number;
	each_move?: ByMove;
	each_bound?: ByMove;
	each_steps?: ByMove;
	each_min_steps?: ByMove;
}

export interface SolveOptions<Record = Answer> {
	/** Ends the search, which then rejects with the signal's reason. */
	signal?: AbortSignal;
	/** Gets the unproved records of a long search. */
	onProgress?: (record: Record) => void;
}

/** The record of a query with `target_only`. */
export type TargetAnswer = Omit<Answer, "tile" | "bound">;

/** Solves a board in a worker. Calls are answered in turn. A bad board or query rejects. */
export function solve(rows: Rows, query: Query & { target_only: true }, options?: SolveOptions<TargetAnswer>): Promise<TargetAnswer>;
export function solve(rows: Rows, query?: Query, options?: SolveOptions): Promise<Answer>;

/** Plays a move such as "L", or a line such as "LU". A move never waits for a search. */
export function move(rows: Rows, moves: string): Promise<{ rows: number[][]; changed: boolean }>;
