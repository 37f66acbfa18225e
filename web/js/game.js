// Play mode: asks whether the game is open, won or lost.

import { byId, enable, inputById, write } from "#dom";
import { showArrows, showLine, valueIn } from "#moves";
import { movesAllowed, playable } from "#state";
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
	const goal = query?.target ?? (answer.running ? 0 : (answer.record?.tile ?? 0));
	const moves = game?.moves ?? "";
	const left = movesAllowed(query) - moves.length;
	const movable = playable(game, query);
	const tops = game?.position.tops ?? [];
	const wonAfter = goal > 0 ? tops.findIndex((tile) => tile >= goal) : -1;
	const undecided = goal > 0 && wonAfter < 0;
	const proved = answer.record?.exact;
	const neverInReach = proved && answer.record?.steps === null;

	// The search runs without Hints too, to name a loss. It then waits for a move and a proved answer, so that Stop starts no search.
	const wanted = inputById("hints").checked;
	const depth = Number.isFinite(left) ? left : "unlimited";
	const asked = (wanted || (proved && moves)) && undecided && movable && !neverInReach;
	hints.ask(game?.position, asked ? { depth, target: goal, each_steps: wanted } : undefined);
	const record = hints.record;
	const lost = game && undecided && (!movable || (record?.exact && record.steps === null));
	const hinted = wanted && (record || hints.running);

	showArrows(movable, (move) => (hinted ? valueIn(record, move) : { text: "" }));
	showLine(byId("played"), moves, moves.length, (to) => jump(() => moves.slice(0, to)));
	for (const id of ["restart", "take-back"]) enable(byId(id), moves !== "");
	if (wonAfter === 0 || neverInReach) {
		write("where", say("playing", 0, moves.length, query?.depth));
		write("caption", neverInReach ? say("neverInReach", query?.depth, goal) : say("nothingToWin", tops[0]));
	} else if (wonAfter > 0) {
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
		write("caption", hinted ? say("hintsHelp", goal, depth) : say(waiting ? "hintsWait" : "playHelp"));
	}
}
