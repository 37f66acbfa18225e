// The answer's card. Only an exact record is called proved.

import { byId, write } from "#dom";
import { label, paint } from "#tile";
import { say } from "#words";

/**
 * @import { Answer } from "../tilemax.mjs"
 * @import { State } from "#state"
 * @import { Search } from "#search"
 */

/**
 * @param {Answer} record
 * @returns {[headline: string, detail: string]}
 */
function aboutLargest({ tile, bound = tile, exact, moves = "" }) {
	if (exact) return [say("made", tile, moves.length), say("noneLarger")];
	return [say("atLeast", tile), bound > tile ? say("atMost", bound) : say("maybeShorter")];
}

/**
 * @param {Answer} record
 * @param {number} target
 * @returns {[headline: string, detail: string]}
 */
function aboutTarget({ steps, exact, min_steps = 0 }, target) {
	if (typeof steps !== "number")
		return exact ? [say("outOfReach"), say("noLine", target)] : [say("notFound"), say("needsAtLeast", min_steps)];
	return exact ? [say("made", target, steps), say("noneShorter")] : [say("atMostMoves", steps), say("needsAtLeast", min_steps)];
}

/**
 * @param {Search} search
 * @param {State} state
 */
export function showAnswer({ record, running, error }, { doc, reading, board, query, entry, unsaved }) {
	const target = query?.target ?? 0;
	const expected = entry?.expected;
	const status = record?.exact ? "proved" : running ? "searching" : record ? "unproved" : "none";
	byId("answer").dataset.status = status;
	byId("verdict").ariaBusy = String(running);
	write("status", status === "none" ? "" : say(status));
	write("asked", query ? say(target ? "askedTarget" : "askedLargest", query.depth, target) : say("answer"));
	write("effort", record ? say("effort", record.nodes, record.seconds) : "");

	const tile = record ? target || record.tile : 0;
	const text = record ? label(tile, 7) : "?";
	write("answer-tile", text);
	paint(byId("answer-tile"), tile, text);
	byId("answer-tile").classList.toggle("missed", tile === 0 || record?.steps === null);

	const why = error ? "solverFailed" : board && query ? "stoppedEarly" : "noAnswerWhy";
	const waiting = running ? [say("searching"), ""] : [say("noAnswer"), say(why)];
	const [headline, detail] = !record ? waiting : target ? aboutTarget(record, target) : aboutLargest(record);
	write("headline", headline);
	write("detail", detail);

	const compared = record?.exact && !target && expected !== undefined;
	write("expected", compared ? say(expected === tile ? "asExpected" : "notAsExpected", expected) : "");
	byId("expected").classList.toggle("wrong", expected !== tile);

	// The text's card may be out of sight.
	const filesLeftOut = (doc.origin.files?.length ?? 0) > 1;
	const noted = reading.faults.length > 0 || filesLeftOut || unsaved;
	byId("see-notes").hidden = !(record && noted);
}
