// Play mode: asks for hints, and shows whether the game is open, won or lost.

import { byId, enable, inputById, write } from "#dom";
import { showArrows, showLine, valueIn } from "#moves";
import { movesAllowed } from "#state";
import { say } from "#words";

/**
 * @import { Searches } from "#stage"
 * @import { State } from "#state"
 */

/**
 * @param {State} state
 * @param {Searches} searches
 * @param {(change: () => string) => void} jump goes back to fewer moves
 */
export function showGame({ game, query }, { answer, hints }, jump) {
	// The tile to make is the target, or else the answer once its search has ended. 0 means none yet.
	const goal = query?.target ?? (answer.running ? 0 : (answer.report?.record.tile ?? 0));
	const moves = game?.moves ?? "";
	const left = movesAllowed(query) - moves.length;
	const movable = game && left > 0 ? game.position.movable : "";
	const tops = game?.position.tops ?? [];
	const wonAfter = goal > 0 ? tops.findIndex((tile) => tile >= goal) : -1;
	const undecided = goal > 0 && wonAfter < 0;

	const wanted = inputById("hints").checked;
	const depth = Number.isFinite(left) ? left : "unlimited";
	hints.ask(game?.position, wanted && undecided && movable ? { depth, target: goal, each_steps: true } : undefined);
	const record = hints.report?.record;
	const lost = game && undecided && (!movable || (record?.exact && record.steps === null));

	showArrows(movable, (move) => (record ? valueIn(record, move) : { text: hints.running ? "…" : "" }));
	showLine(byId("played"), moves, moves.length, (to) => jump(() => moves.slice(0, to)));
	for (const id of ["restart", "take-back"]) enable(byId(id), moves !== "");
	if (wonAfter >= 0) {
		byId("where").className = "won";
		write("where", say("made", tops[wonAfter], wonAfter));
		write("caption", say("wonHelp"));
	} else if (lost) {
		byId("where").className = "lost";
		write("where", say("lost", moves.length, query?.depth));
		write("caption", say("lostHelp", goal));
	} else {
		write("where", game && query ? say("playing", goal, moves.length, query.depth) : "");
		const waiting = wanted && goal === 0 && answer.running;
		write("caption", record || hints.running ? say("hintsHelp", goal, depth) : say(waiting ? "hintsWait" : "playHelp"));
	}
}
