package search

import (
	"encoding/json"
	"time"
)

// explanationJSON is the field "explain" of a record. Its words are those that --explain prints.
type explanationJSON struct {
	Found   []foundJSON `json:"found"`
	Seconds struct {
		UntilBest  float64 `json:"until_best"`
		AfterBest  float64 `json:"after_best"`
		Shorten    float64 `json:"shorten"`
		FirstMoves float64 `json:"first_moves"`
	} `json:"seconds"`
	Levels       []levelJSON       `json:"levels"`
	Cuts         map[string]uint64 `json:"cuts"`
	BeamNodes    uint64            `json:"beam_nodes"`
	CriticalPath uint64            `json:"critical_path"`
}

type foundJSON struct {
	Tile    int     `json:"tile"`
	Seconds float64 `json:"seconds"`
	Nodes   uint64  `json:"nodes"`
	Beam    bool    `json:"beam"`
}

type levelJSON struct {
	Left  *int   `json:"left"` // nil for more moves than any rule can use
	Nodes uint64 `json:"nodes"`
}

// MarshalJSON writes the field "explain" of the command's records.
func (e Explanation) MarshalJSON() ([]byte, error) {
	shown := explanationJSON{Found: []foundJSON{}, Levels: []levelJSON{}, Cuts: map[string]uint64{}, BeamNodes: e.BeamNodes, CriticalPath: e.Chain}
	shown.Seconds.UntilBest = seconds(e.Finding)
	shown.Seconds.AfterBest = seconds(e.Proving)
	shown.Seconds.Shorten = seconds(e.Shortening)
	shown.Seconds.FirstMoves = seconds(e.FirstMoves)
	for _, found := range e.Found {
		shown.Found = append(shown.Found, foundJSON{found.Tile, seconds(found.After), found.Nodes, found.Beam})
	}
	for _, l := range e.Levels {
		left := &l.Left
		if l.Left == Unlimited {
			left = nil
		}
		shown.Levels = append(shown.Levels, levelJSON{left, l.Nodes})
	}
	for _, cut := range e.Cuts {
		shown.Cuts[cut.Rule] = cut.Nodes
	}
	return json.Marshal(shown)
}

// seconds rounds only once, so it prints with fewer digits than Duration.Seconds may.
func seconds(d time.Duration) float64 { return float64(d) / 1e9 }
