package question

// Tally counts what a search does, for an explanation. One goroutine writes it. A nil Tally counts nothing.
type Tally struct {
	// ByLeft is the nodes for each number of moves left. The last entry is for all beyond BoundedDepth.
	ByLeft [BoundedDepth + 2]uint64
	// Cuts is the successors that each rule has cut.
	Cuts [RuleCount]uint64
	// BeamNodes is the nodes of the beam searches.
	BeamNodes uint64
	// CriticalPath is the longest run of nodes that each had to wait for the node before.
	CriticalPath uint64
}

// Count adds nodes that have some moves left.
func (t *Tally) Count(left, nodes int) {
	if t != nil {
		t.ByLeft[min(left, BoundedDepth+1)] += uint64(nodes)
	}
}

// Cut adds successors that a rule has cut.
func (t *Tally) Cut(r Rule, successors int) {
	if t != nil {
		t.Cuts[r] += uint64(successors)
	}
}

// Add adds the nodes and cuts of another tally.
func (t *Tally) Add(more *Tally) {
	for left, nodes := range more.ByLeft {
		t.ByLeft[left] += nodes
	}
	for rule, cuts := range more.Cuts {
		t.Cuts[rule] += cuts
	}
}
