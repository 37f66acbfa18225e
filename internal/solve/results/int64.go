package results

import (
	"encoding/binary"
	"errors"

	"github.com/tilemax/tilemax/search"
)

// Int64 is the Format that the Python package reads straight into arrays. It is
// private to that package, which bundles its own command, so it may change with any release.
//
// A record is little-endian int64 words: the fields below that the query asks for, and then endOfRecord.
//
//	exact                        0 or 1
//	tile, bound                  unless TargetOnly
//	each_move, each_bound        four of each; 0 for a move that changes nothing
//	steps, min_steps             noLine where JSON has null
//	each_steps, each_min_steps   four of each, likewise
//	moves                        the letters, eight to a word, padded with zero bytes
type Int64 struct{}

const (
	noLine      = -1
	endOfRecord = -2
)

// Header implements Format.
func (Int64) Header() string { return "" }

// Fit implements Format.
func (Int64) Fit(*search.Query) error { return nil }

// Parse implements Format.
func (Int64) Parse(string) (Verdict, error) {
	return Verdict{}, errors.New("int64 records are not lines")
}

// AppendHeartbeat adds an empty record. The writer sends a heartbeat now and then during a long
// search, so that the reader can act on Ctrl-C, and the writer notices if the reader has died.
func (Int64) AppendHeartbeat(data []byte) []byte { return appendWord(data, endOfRecord) }

// Append implements Format, for good boards only.
func (Int64) Append(data []byte, record *Record) []byte {
	r := &record.Outcome.Result
	exact := 0
	if r.Exact {
		exact = 1
	}
	data = appendWord(data, exact)
	if !record.Query.TargetOnly {
		data = appendWord(data, r.Tile)
		data = appendWord(data, r.Bound)
	}
	for _, move := range r.EachMove {
		data = appendWord(data, move.Tile)
	}
	for _, move := range r.EachMove {
		data = appendWord(data, move.Bound)
	}
	if r.Target != nil {
		data = appendStepWords(data, []search.FirstSteps{{Changes: true, Exact: r.Exact, Steps: *r.Target}})
	}
	data = appendStepWords(data, r.EachSteps)
	if hasLine(record.Query, r) {
		data = appendLine(data, r.Line)
		data = append(data, make([]byte, -len(r.Line)&7)...)
	}
	return appendWord(data, endOfRecord)
}

// appendStepWords appends the lengths of the lines that were found, and then their lower limits.
func appendStepWords(data []byte, all []search.FirstSteps) []byte {
	for _, steps := range all {
		data = appendWord(data, orNoLine(steps.Most()))
	}
	for _, steps := range all {
		data = appendWord(data, orNoLine(steps.Least()))
	}
	return data
}

func orNoLine(steps int, present bool) int {
	if !present {
		return noLine
	}
	return steps
}

func appendWord(data []byte, n int) []byte { return binary.LittleEndian.AppendUint64(data, uint64(n)) }
