package main

// edit replaces text that occurs once in a file.
type edit struct{ file, old, with string }

// rule is a pruning rule: how to switch it off, and ways to make it unsound.
type rule struct {
	name         string
	off, unsound []edit
}

const (
	searchFile = "search/search.go"
	boundFile  = "search/bound.go"
	wordFile   = "search/word.go"
)

var rules = []rule{
	{
		name: "mass",
		off: []edit{
			{searchFile, "open = w.heavy(p, g.Cols, left)", "open = 0b1111"},
			{searchFile, "if left == 2 && open != 0 {", "if false {"}, // it rests on the weights
			{wordFile, "< uint16(packed.Tile(w.target))", "< uint16(packed.Tile(0))"},
		},
		unsound: []edit{
			{boundFile, "weight >> (left & 7)", "(max(weight, 1) - 1) >> (left & 7)"},
			{boundFile, "Weigh(w.target-uint8(left), need)", "Weigh(w.target-uint8(left)+1, need)"},
			{wordFile, "< uint16(packed.Tile(w.target))", "<= uint16(packed.Tile(w.target))"},
		},
	},
	{
		name: "ceiling",
		off:  []edit{{boundFile, "min(b.Ceiling(), b.Top()+uint8(min(depth, shallow)))", "b.Top() + uint8(min(depth, shallow))"}},
		unsound: []edit{
			{boundFile, "min(depth, shallow)", "min(max(depth-1, 0), shallow)"},
			{boundFile, "min(b.Ceiling(),", "min(max(b.Ceiling(), 1)-1,"},
		},
	},
	{
		name: "twin",
		off: []edit{
			{searchFile, "if !p.Triple {", "if false {"},
			{searchFile, "&& !parent.pair.Triple", "&& false"},
			{wordFile, " && (c != a || d != b)", ""},
		},
		unsound: []edit{
			{searchFile, "if !p.Triple {", "if true {"},
			{searchFile, " && !parent.pair.Triple", ""},
			{wordFile, "(c != a || d != b)", "false"},
			{wordFile, "(a != low || b != high)", "(a == low && b != high)"},
		},
	},
	{
		name:    "spent axis",
		off:     []edit{{searchFile, "open &= 1<<nearTurn | 1<<farTurn", ""}},
		unsound: []edit{{searchFile, "if !p.Merged && open != 0 {", "if open != 0 {"}},
	},
	{
		name: "unchanged",
		off: []edit{
			{searchFile, "p.Unchanged(g, y.side())", "false"},
			{wordFile, "low != word && ", ""},
			{wordFile, "high != word && ", ""},
		},
		unsound: []edit{{searchFile, "p.Unchanged(g, y.side())", "p.Unchanged(g, 0)"}},
	},
	{
		name: "meeting",
		off:  []edit{{searchFile, "if left == 2 && open != 0 {", "if false {"}},
		unsound: []edit{
			{"internal/kernel/meet.go", "(n+1)/2&63", "n&63"},
			{"internal/kernel/meet.go", "near&up != 0 || far&down != 0", "near&up != 0"},
		},
	},
	{
		name: "table",
		unsound: []edit{
			{searchFile, "left > shallow && w.cuts == cuts", "w.cuts >= cuts"},
			{wordFile, "w.target) >= left", "w.target) > 0"},
			{"cache/table.go", " && f.target <= target", ""},
		},
	},
	{
		name:    "cycle",
		unsound: []edit{{"search/spin.go", "if g.Equal(seen) {", "if g.Rows == seen.Rows {"}},
	},
}
