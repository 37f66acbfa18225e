// Package fault models the known mistakes as faulty rule sets, and plays by
// them. A model predicts what a program with its mistake prints, which serves
// both to find boards that expose the mistake and to recognise it afterwards.
package fault

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
)

// Model is one variant of a mistake. The zero Model plays by the true rules.
type Model struct {
	// Mistake is what a hint says, and is shared by all variants of one mistake.
	Mistake string
	// Variant tells the models of one mistake apart.
	Variant string
	// Where names the moves that have the mistake, and is empty if all have.
	Where string
	// Minor marks a model that gets no cases of its own, because those of a near
	// twin serve. It can still be recognised.
	Minor bool
	// Edge marks a model that only the edge cases expose.
	Edge bool
	// Crowded marks a model that errs only among more equal tiles than a small board holds.
	Crowded bool

	slide   slide // how the moves in faulty go wrong
	sweep   sweep // stands in for slide if the rows affect each other
	faulty  moveSet
	chains  bool // one move can double a tile more than once
	maxSide int  // if positive, the cells beyond it are not seen

	extraDepth int
	order      []board.Direction
	skip       func(at *node, d board.Direction) bool
	mustChange bool    // a move that changes nothing is no way around skip
	inPlace    moveSet // these moves also change the board that the next direction starts from
	givesUp    bool    // a move that changes nothing ends the loop over the directions
	cut        func(e *Engine, at *node) bool
	remembers  bool                           // cut depends on the positions met before, so none may be left out
	leavesOnly bool                           // only the end of a line of full length counts
	idleMoves  bool                           // a move that changes nothing is played like any other
	measure    func(e *Engine, at *node) byte // what is taken for a position's largest exponent
	walk       func(e *Engine, root *node)
}

// String returns a name that no other model has.
func (m *Model) String() string { return m.Mistake + "; " + m.Variant + "; " + m.Where }

// Form says which variant of its mistake the model is.
func (m *Model) Form() string {
	return cmp.Or(strings.Trim(m.Variant+", "+m.Where, ", "), "the usual one")
}

// Overreaches reports whether the model tends to answer too high, and not too low.
func (m *Model) Overreaches() bool { return m.chains || m.extraDepth > 0 }

// InMove reports whether the mistake lies in how the tiles slide and merge.
func (m *Model) InMove() bool { return m.slide != nil || m.sweep != nil }

// WrongDepth reports whether the mistake is to search a move too few or too many.
func (m *Model) WrongDepth() bool { return m.extraDepth != 0 }

// moveSet has bit d set for direction d.
type moveSet uint8

const allMoves moveSet = 0b1111

func (s moveSet) has(d board.Direction) bool { return s&(1<<d) != 0 }

// String names the moves, as in "up and left".
func (s moveSet) String() string {
	var names []string
	for d, name := range output.MoveNames {
		if s.has(board.Direction(d)) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

var directions = []board.Direction{board.Up, board.Down, board.Left, board.Right}

// OneMove returns the models that get a single move wrong.
func OneMove() []Model {
	return slices.Concat(slideModels(), sizeModels(), staleFlagModels(), overrunModels())
}

// All returns every model.
func All() []Model {
	return slices.Concat(OneMove(), lineModels(), orderedModels(), inPlaceModels(), maxOfMaxModels())
}

func sizeModels() []Model {
	var models []Model
	for _, side := range []int{19, 16, 15, 10} {
		models = append(models, Model{
			Mistake: "the last rows and columns of a large board are ignored",
			Variant: "side " + strconv.Itoa(side), Edge: true, maxSide: side,
		})
	}
	return models
}
