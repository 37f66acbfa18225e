// The boards on offer. The page opens on the first.

/**
 * A board is given as text, or as the size and the seed of a random board.
 * @type {{ name: import("#words").Key, text?: string, size?: string, seed?: number, depth: string, target?: string }[]}
 */
export const EXAMPLES = [
	{ name: "exampleClassic", text: "4\n16 0 32 2\n32 0 4 4\n8 8 2 0\n16 16 8 16\n", depth: "5" },
	{ name: "exampleJudge", text: "3\n2 2 2\n4 4 4\n8 8 8\n", depth: "5" },
	{ name: "exampleTarget", text: "4\n2 2 0 4\n0 0 8 0\n16 0 0 0\n0 2 0 0\n", depth: "10", target: "32" },
	{ name: "exampleMixed", size: "8", seed: 1, depth: "10" },
	{ name: "exampleDense", size: "20", seed: 1, depth: "10" },
	{ name: "exampleLargest", size: "32", seed: 1, depth: "5" },
	{ name: "exampleLong", size: "20", seed: 1, depth: "30" },
];
