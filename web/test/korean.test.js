import assert from "node:assert/strict";
import test from "node:test";
import { faults } from "#korean";
import { tilemax } from "./built.js";

test("every translated message is one that the reader gives", () => {
	const bad = ["[[2,3]]", "[[-2]]", "2\n2 x\n2 2", "2\n2 2\n2", "[[2],[2,2]]", "2\n2 2\n", "2 ".repeat(33), `[[${2 ** 53},2]]`, ""];
	bad.push("2 2 4\n4 4 0\n", '{"rows":[[2]],"query":{"depth":-1}}', '{"rows":[[2]],"query":{"target":0}}');
	bad.push("2\n1 1\n0 2\n2\n"); // a notice, before its fault
	const messages = bad.map((text) => {
		try {
			return assert.fail(tilemax(["solve"], text));
		} catch (error) {
			return error.stderr.replace(/^<stdin>(:\d+)?: /, "");
		}
	});
	assert.deepEqual(
		faults.filter(([from]) => !messages.some((message) => from.test(message))),
		[],
		messages.join(""),
	);
});
