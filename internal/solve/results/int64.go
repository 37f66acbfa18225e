package results

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/tilemax/tilemax/search"
)

// Int64 is the Format that the Python package reads straight into arrays. It is
// private to that package, which bundles its own command, so it may change with any release.
//
// A record is the little-endian words below that the query asks for. A tile is one byte, its
// length in bits, because the pipe's cost counts in a batch of shallow boards.
//
//	exact, tile, bound           a byte each, in one word that is always there
//	each_move, each_bound        four bytes each; 0 for a move that changes nothing
//	steps, min_steps             a word each; noLine where JSON has null
//	each_steps, each_min_steps   four words each, likewise
//	moves                        eight letters to a word, padded with zero bytes, and then endOfLine
type Int64 struct{}

// No other word is negative.
const (
	noLine    = -1
	endOfLine = -2
	heartbeat = -3
)

// Header implements Format.
func (Int64) Header() string { return "" }

// Fit implements Format.
func (Int64) Fit(*search.Query) error { return nil }

// Parse implements Format.
func (Int64) Parse(string) (Verdict, error) {
	return Verdict{}, errors.New("int64 records are not lines")
}

// AppendHeartbeat adds a word between records. The writer sends it now and then during a long
// search, so that the reader can act on Ctrl-C, and the writer notices if the reader has died.
func (Int64) AppendHeartbeat(data []byte) []byte { return appendWord(data, heartbeat) }

// Append implements Format, for good boards only.
func (Int64) Append(data []byte, record *Record) []byte {
	r := &record.Outcome.Result
	data = appendFirstWord(data, r.Exact, r.Tile, r.Bound)
	for _, move := range r.EachMove {
		data = append(data, byte(bitLength(move.Tile)))
	}
	for _, move := range r.EachMove {
		data = append(data, byte(bitLength(move.Bound)))
	}
	if r.Target != nil {
		data = appendStepWords(data, []search.FirstSteps{{Changes: true, Exact: r.Exact, Steps: *r.Target}})
	}
	data = appendStepWords(data, r.EachSteps)
	if hasLine(record.Query, r) {
		data = appendLine(data, r.Line)
		data = append(data, make([]byte, -len(r.Line)&7)...)
	}
	if record.Query.Line {
		data = appendWord(data, endOfLine)
	}
	return data
}

func appendFirstWord(data []byte, exact bool, tile, bound int) []byte {
	word := bitLength(tile)<<8 | bitLength(bound)<<16
	if exact {
		word |= 1
	}
	return appendWord(data, word)
}

func bitLength(tile int) int { return bits.Len(uint(tile)) }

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
