package sink

// NoticeKind names a choice that a reader made where another reading was plausible.
type NoticeKind string

// The kinds of notice.
const (
	TileOne       NoticeKind = "tile-one"       // a board has a 1 and no tile over 32, so the cells may be exponents
	RowLabels     NoticeKind = "row-labels"     // the first column was taken for row labels
	ColumnLabels  NoticeKind = "column-labels"  // the first row was taken for column labels
	SizeAndTiles  NoticeKind = "size-and-tiles" // a line was read as a size and all the tiles, and may be one row
	OtherReading  NoticeKind = "other-reading"  // two forms fit a spreadsheet, and the likelier was taken
	UnknownLabel  NoticeKind = "unknown-label"  // a number after a board was not compared, because its label is unknown
	SkippedNumber NoticeKind = "skipped-number" // a line was skipped as a title, and may hold tiles
	RuleOrRow     NoticeKind = "rule-or-row"    // a line of marks was read as an empty row, and the same mark makes a rule beside it
	OneBoard      NoticeKind = "one-board"      // a .npy array was read as one board, and may hold a board in each row
)

// NoticeKinds lists every kind of notice.
var NoticeKinds = []NoticeKind{TileOne, RowLabels, ColumnLabels, SizeAndTiles, OtherReading, UnknownLabel, SkippedNumber, RuleOrRow, OneBoard}

// Notice is what the user may want to know of input that is not wrong.
type Notice struct {
	Kind NoticeKind
	Line int
	Flag string // what gives the other reading, such as "--size 3x4", or "" if no flag does
	Text string // "FILE:LINE: remark"
}
