package results

import (
	"encoding/json"

	"github.com/tilemax/tilemax/search"
)

// explanation is the field "explain" of a record. Its words are those that --explain prints.
type explanation struct {
	Found   []foundTile `json:"found"`
	Seconds struct {
		UntilBest  float64 `json:"until_best"`
		AfterBest  float64 `json:"after_best"`
		Shorten    float64 `json:"shorten"`
		FirstMoves float64 `json:"first_moves"`
	} `json:"seconds"`
	Levels       []level           `json:"levels"`
	Cuts         map[string]uint64 `json:"cuts"`
	BeamNodes    uint64            `json:"beam_nodes"`
	CriticalPath uint64            `json:"critical_path"`
}

type foundTile struct {
	Tile    int     `json:"tile"`
	Seconds float64 `json:"seconds"`
	Nodes   uint64  `json:"nodes"`
	Beam    bool    `json:"beam"`
}

type level struct {
	Left  *int   `json:"left"` // nil for more moves than any rule can use
	Nodes uint64 `json:"nodes"`
}

func appendExplanation(text []byte, e *search.Explanation) []byte {
	if e == nil {
		return append(text, "null"...)
	}
	shown := explanation{Found: []foundTile{}, Levels: []level{}, Cuts: map[string]uint64{}, BeamNodes: e.BeamNodes, CriticalPath: e.Chain}
	shown.Seconds.UntilBest = seconds(e.Finding)
	shown.Seconds.AfterBest = seconds(e.Proving)
	shown.Seconds.Shorten = seconds(e.Shortening)
	shown.Seconds.FirstMoves = seconds(e.FirstMoves)
	for _, found := range e.Found {
		shown.Found = append(shown.Found, foundTile{found.Tile, seconds(found.After), found.Nodes, found.Beam})
	}
	for _, l := range e.Levels {
		left := &l.Left
		if l.Left == search.Unlimited {
			left = nil
		}
		shown.Levels = append(shown.Levels, level{left, l.Nodes})
	}
	for _, cut := range e.Cuts {
		shown.Cuts[cut.Rule] = cut.Nodes
	}
	data, _ := json.Marshal(shown) // finite numbers and strings always encode
	return append(text, data...)
}
