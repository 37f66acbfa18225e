package search

import "time"

// Explanation is an account of one search.
type Explanation struct {
	// Found lists the tiles in the order in which they were first made.
	Found []Found
	// Finding is the time until the largest tile was found, and Proving the time
	// after that until none larger was left. Shortening is the time for lines
	// and for the fewest moves to a target, and FirstMoves that for EachMove and EachSteps.
	Finding, Proving, Shortening, FirstMoves time.Duration
	// Levels counts the nodes for each number of moves left, most moves first.
	// Nodes with more moves left than any rule can use stand together, as Unlimited.
	Levels []Level
	// Cuts counts the successors that each pruning rule and the table cut.
	Cuts []Cut
}

// Found says when a tile was first made.
type Found struct {
	Tile  int
	After time.Duration
	Nodes uint64 // searched by then
	Beam  bool   // the beam search found it, not the exact one
}

// Level is the number of nodes that had some number of moves left.
type Level struct {
	Left  int
	Nodes uint64
}

// Cut is the number of successors that a rule cut.
type Cut struct {
	Rule  string
	Nodes uint64
}
