// Package input reads boards in the forms that people save them, and refuses
// what it would have to guess at. It opens the files that it is given, undoes
// their compression, and chooses a reader by their content.
//
//	source  bytes to lines          text  plain text and spreadsheets, over package lex
//	sink    items and notices       json  JSON and JSON Lines
//	fault   errors as fields        npy   numpy's files
package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// Formats are the values of Options.Format.
var Formats = []string{"auto", "text", "csv", "tsv", "json", "jsonl", "sized", "counted", "grids", "stacked", "padded"}

// What every reader takes and gives is defined in package sink.
type (
	// Options settle what a file leaves open.
	Options = sink.Options
	// Item is a board, an error in the place of one, or an expected answer.
	Item = sink.Item
	// Keys are what a JSON record holds beside its rows, id and expected answer.
	Keys = sink.Keys
	// Notice is what the user may want to know of input that is not wrong.
	Notice = sink.Notice
)

// Check says what is wrong with the options, if anything.
func Check(o Options) error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("%q is not an input format: use %s", o.Format, strings.Join(Formats, ", "))
	}
	if o.Rows != 0 || o.Cols != 0 {
		return packed.CheckSize(o.Rows, o.Cols)
	}
	return nil
}
