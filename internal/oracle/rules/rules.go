package main

// edit replaces text that occurs once in a file.
type edit struct{ file, old, with string }

// rule is a pruning rule: how to switch it off, and ways to make it unsound.
// An unsound edit replaces a whole expression with another of the same type. Both are evaluated.
type rule struct {
	name         string
	off, unsound []edit
}

const (
	beamFile     = "internal/search/tree/beam.go"
	lineFile     = "internal/search/word/line.go"
	questionFile = "internal/search/question/rules.go"
	smallFile    = "internal/search/small/small.go"
	treeFile     = "internal/search/tree/rules.go"
	walkFile     = "internal/search/walk/rules.go"
	wordFile     = "internal/search/word/word.go"
)

var rules = []rule{
	{
		name: "mass",
		off: []edit{ // the look-ahead and the meeting rule rest on the weights
			{treeFile, "if weighed == 0 {", "if weighed == 0 || left > 1 {"},
			{walkFile, "	need := ", "if f.left > 1 {\nreturn\n}\nneed := "},
			{wordFile, "if floor > 1 && int(low.Mass(floor)) < packed.Tile(s.target) {", "if floor == s.target {"},
			{smallFile, "	var open kernel", "slid.Heavy = [4]kernel.Mask(slices.Repeat([]kernel.Mask{s.lanes.Left.Above(0)}, 4))\nvar open kernel"},
		},
		unsound: []edit{
			{treeFile, "facts.Heavy[y].Mask()", "facts.Heavy[y&1].Mask()"},
			{beamFile, "min(lacks, kernel.Full)", "min(lacks+1, kernel.Full)"},
			{walkFile, "need-min(need, weight.mass)", "need+1-min(need+1, weight.mass)"},
			{wordFile, "packed.Tile(s.target)", "packed.Tile(s.target)+1"},
			{lineFile, "packed.Tile(s.target)", "packed.Tile(s.target)+1"},
			{smallFile, "slid.Heavy[question.FarTurn]", "slid.Heavy[question.NearTurn]"},
		},
	},
	{
		name: "look-ahead",
		off:  []edit{{treeFile, "left > 1 && t.cutAhead", "false && t.cutAhead"}},
		unsound: []edit{
			{treeFile, "facts.Doomed[y].Mask()", "facts.Doomed[y&1].Mask()"},
			{treeFile, "t.leastRank+kernel.FoldedRanks", "t.leastRank+kernel.FoldedRanks+1"},
		},
	},
	{
		name: "ceiling",
		off: []edit{
			{questionFile, "min(b.Ceiling(),", "min(b.Ceiling()+1,"},
			{"internal/search/question/question.go", "min(ceiling, Ceiling(b, depth))", "Ceiling(b, depth)"},
			{smallFile, "min(ceiling, top", "min(ceiling+1, top"},
		},
		unsound: []edit{
			{questionFile, "min(depth, BoundedDepth)", "min(max(depth-1, 0), BoundedDepth)"},
			{"internal/search/question/question.go", "min(ceiling, Ceiling(b, depth))", "min(ceiling, max(b.Ceiling(), 1)-1)"},
			{smallFile, "top+uint8(depth)", "top+uint8(max(depth-1, 0))"},
		},
	},
	{
		name: "twin",
		off: []edit{
			{treeFile, "^facts.Tripled.Mask()", "0"},
			{treeFile, "idleTwins != 0", "false"},
			{walkFile, "twin = setOf(question.FarSameAxis)", ""},
			{walkFile, "&& isTwin {", "&& false {"},
			{wordFile, "return again.RightIsNew() &&", "return (again.RightIsNew() || again.LeftIsNew()) &&"},
			{smallFile, "slid.New[1]", "slid.New[0]"},
		},
		unsound: []edit{
			{treeFile, "^facts.Tripled.Mask()", "lanes"},
			{treeFile, "lanes&idleTwins", "idle"},
			{walkFile, "f.twins", "true"},
			{walkFile, "found&kernel.Idle != 0 && isTwin", "found&kernel.Idle != 0"},
			{wordFile, "again.RightIsNew()", "false"},
			{smallFile, "slid.New[1]", "0"},
		},
	},
	{
		name: "spent axis",
		off: []edit{
			{treeFile, "question.NearSameAxis, idle)", "question.NearSameAxis, 0)"},
			{walkFile, "spent = setOf(question.NearSameAxis)", ""},
		},
		unsound: []edit{
			{treeFile, "lanes & facts.Idle.Mask()", "lanes &^ facts.Tripled.Mask()"},
			{walkFile, "setOf(question.FarSameAxis)", "allWays &^ turnWays"},
			{wordFile, "again.LeftIsNew()", "again.RightIsNew()"},
			{smallFile, "slid.New[0]", "slid.Made"},
		},
	},
	{
		name: "unchanged",
		off: []edit{
			{treeFile, "idle&facts.Still.Mask()", "0"},
			{walkFile, "found & (kernel.NearStill | kernel.FarStill)", "0"},
			{wordFile, "low != word && ", ""},
			{wordFile, "high != word && ", ""},
			{smallFile, "&slid.Changed[0]", ""},
			{smallFile, "&slid.Changed[1]", ""},
		},
		unsound: []edit{
			{treeFile, "idle&facts.Still.Mask()", "idle"},
			{walkFile, "found & (kernel.NearStill | kernel.FarStill)", "found&kernel.NearStill | kernel.FarStill"},
			{walkFile, "f.slid.Lines == 1", "f.slid.Lines <= 2"},
			{wordFile, "high != word", "high != word && low != word"},
			{lineFile, "slid == word", "slid == word || low == word"},
			{smallFile, "slid.Changed[1]", "slid.Changed[0]"},
		},
	},
	{
		name: "meeting",
		off: []edit{
			{treeFile, "t.cutApart(s, weighed)", ""},
			{walkFile, "if f.left == 2 && ", "if false && "},
			{wordFile, "if left == 2 && ", "if false && "},
		},
		unsound: []edit{
			{treeFile, "facts.MayMeet[y].Mask()", "facts.MayMeet[y^1].Mask()"},
			{walkFile, "max(m, n) > 2*min(m, n)", "max(m, n) >= 2*min(m, n)"},
			{wordFile, "high.LinesUp(s.target-1)", "false"},
			{lineFile, "high.LinesUp(s.target-1)", "false"},
		},
	},
	{
		name: "table",
		unsound: []edit{
			{"cache/table.go", "p.leftAt(key) >= left", "p.leftAt(key) > 0"},
			{wordFile, "uint64(word)", "uint64(uint16(word))"},
		},
	},
	{
		name:    "cycle",
		unsound: []edit{{walkFile, "key != f.idle.anchor", "f.idle.moves <= 4*forcedAfter"}},
	},
}
