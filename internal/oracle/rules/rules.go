package main

// edit replaces text that occurs once in a file.
type edit struct{ file, old, with string }

// rule is a pruning rule: how to switch it off, and ways to make it unsound.
type rule struct {
	name         string
	off, unsound []edit
}

const (
	questionFile = "internal/search/question/rules.go"
	tableFile    = "cache/table.go"
	treeFile     = "internal/search/tree/rules.go"
	walkFile     = "internal/search/walk/rules.go"
	wordFile     = "internal/search/word/word.go"
)

var rules = []rule{
	{
		name: "mass",
		off: []edit{ // the meeting rule rests on the weights
			{treeFile, "if weighed == 0 {", "if weighed == 0 || left > 1 {"},
			{walkFile, "	need := ", "if f.left > 1 {\nreturn\n}\nneed := "},
			{wordFile, "if floor > 1 && int(low.Mass(floor)) < packed.Tile(s.target) {", "if floor == s.target {"},
		},
		unsound: []edit{
			{treeFile, "weighed&^facts.Heavy[y].Mask()", "weighed&^facts.Heavy[y&1].Mask()"},
			{walkFile, "need-min(need, weight.mass)", "need+1-min(need+1, weight.mass)"},
			{wordFile, "Mass(floor)) < packed.Tile", "Mass(floor)) <= packed.Tile"},
		},
	},
	{
		name: "ceiling",
		off: []edit{
			{questionFile, "min(b.Ceiling(),", "min(b.Ceiling()+1,"},
			{"internal/search/question/question.go", "min(ceiling, Ceiling(b, depth))", "Ceiling(b, depth)"},
		},
		unsound: []edit{
			{questionFile, "min(depth, BoundedDepth)", "min(max(depth-1, 0), BoundedDepth)"},
			{questionFile, "min(b.Ceiling(),", "min(max(b.Ceiling(), 1)-1,"},
		},
	},
	{
		name: "twin",
		off: []edit{
			{treeFile, "^facts.Tripled.Mask()", "0"},
			{treeFile, "idleTwins != 0", "false"},
			{walkFile, "twin = setOf(question.FarSameAxis)", ""},
			{walkFile, "if isTwin {", "if false {"},
			{wordFile, "return again.RightIsNew() &&", "return (again.RightIsNew() || again.LeftIsNew()) &&"},
		},
		unsound: []edit{
			{treeFile, "^facts.Tripled.Mask()", "lanes"},
			{treeFile, "y, idleTwins)", "y, idle)"},
			{walkFile, "if f.twins {", "if true {"},
			{walkFile, "if isTwin {", "if true {"},
			{wordFile, "return again.RightIsNew() &&", "return false &&"},
		},
	},
	{
		name: "spent axis",
		off: []edit{
			{treeFile, "question.NearSameAxis, idle)", "question.NearSameAxis, 0)"},
			{walkFile, "spent = setOf(question.NearSameAxis)", ""},
		},
		unsound: []edit{
			{treeFile, "question.NearSameAxis, idle)", "question.NearSameAxis, ^facts.Tripled.Mask())"},
			{walkFile, "twin = setOf(question.FarSameAxis)", "spent = allWays &^ turnWays"},
			{wordFile, "if again.LeftIsNew() &&", "if again.RightIsNew() &&"},
		},
	},
	{
		name: "unchanged",
		off: []edit{
			{treeFile, "idle&facts.Still.Mask()", "0"},
			{walkFile, "found & (kernel.NearStill | kernel.FarStill)", "0"},
			{wordFile, "low != word && ", ""},
			{wordFile, "high != word && ", ""},
		},
		unsound: []edit{
			{treeFile, "idle&facts.Still.Mask()", "idle"},
			{walkFile, "found & (kernel.NearStill | kernel.FarStill)", "found&kernel.NearStill | kernel.FarStill"},
			{walkFile, "f.slid.Lines == 1", "f.slid.Lines <= 2"},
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
			{wordFile, " && !high.LinesUp(s.target-1)", ""},
		},
	},
	{
		name: "table",
		unsound: []edit{
			{tableFile, "p.leftAt(key) >= left", "p.leftAt(key) > 0"},
			{wordFile, "Hi: s.salt}, left,", "Hi: s.salt}, 1,"},
		},
	},
	{
		name:    "cycle",
		unsound: []edit{{walkFile, "key != f.idle.anchor", "f.idle.moves <= 4*forcedAfter"}},
	},
}
