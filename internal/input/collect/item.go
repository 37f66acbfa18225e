package collect

import (
	"encoding/json"

	"github.com/tilemax/tilemax/board"
)

// Item is a board, an error in the place of one, or an expected answer.
type Item struct {
	Board board.Board
	ID    string // the id as raw JSON, a string or a number, or "" if there is none
	Keys  *Keys  // nil unless a JSON record has any of them
	File  string
	Line  int // in a .npy file, the number of the board

	Err   error // "FILE:LINE: cause"; it always wraps a *fault.Fault
	Fatal bool  // Err is no bad board but a failure to read, and nothing follows

	Expect bool // this is no board, but the expected answer of the board before it

	Expected int

	Move board.Direction // the move to play, in the input of the move command
	Case int             // the number of that case in its file, if its judge numbers them
}

// Keys are what a JSON record holds beside its rows, id and expected answer.
type Keys struct {
	Query json.RawMessage // the value of "query", of any type, or nil if it is absent or null
	Depth bool            // there is a "depth" outside the query
	// Extra is an object of the other keys, "depth" among them, in their order and as they are
	// spelled, with no white space outside strings. It is nil if there are none, or without Options.Extra.
	Extra json.RawMessage
}
