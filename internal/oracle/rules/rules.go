package main

// edit replaces text that occurs once in a file.
type edit struct{ file, old, with string }

// rule is a pruning rule: how to switch it off, and ways to make it unsound.
type rule struct {
	name         string
	off, unsound []edit
}

const (
	rulesFile = "search/rules.go"
	stackFile = "search/stack.go"
	wordFile  = "search/word.go"
)

var rules = []rule{
	{
		name: "mass",
		off: []edit{
			{rulesFile, "if weighed|byLeft.many == 0 {", "if true {"}, // the meeting rule rests on the weights
			{wordFile, "if floor <= 2 ||", "if true ||"},
		},
		unsound: []edit{
			{rulesFile, "weighed&^facts.Heavy[y].Mask()", "weighed&^facts.Heavy[y&1].Mask()"},
			{rulesFile, "< min(lacks, kernel.Full)", "<= min(lacks, kernel.Full)"},
			{wordFile, ">= 1<<((w.target-1)&15)", "> 1<<((w.target-1)&15)"},
		},
	},
	{
		name: "ceiling",
		off:  []edit{{rulesFile, "min(b.Ceiling(), b.Top()+uint8(min(depth, maxBoundedDepth)))", "min(b.Ceiling()+1, b.Top()+uint8(min(depth, maxBoundedDepth)))"}},
		unsound: []edit{
			{rulesFile, "min(depth, maxBoundedDepth)", "min(max(depth-1, 0), maxBoundedDepth)"},
			{rulesFile, "min(b.Ceiling(),", "min(max(b.Ceiling(), 1)-1,"},
		},
	},
	{
		name: "twin",
		off: []edit{
			{rulesFile, "lanes&^t.scratch.Tripled.Mask()", "0"},
			{wordFile, " && (c != a || d != b)", ""},
		},
		unsound: []edit{
			{rulesFile, "twinRule, farSameAxis, s.twins", "twinRule, farSameAxis, lanes"},
			{rulesFile, "field(s.left) == twinsField|uint64(nearSameAxis)", "field(s.left)&3 == uint64(nearSameAxis) && s.left > 0 && t.origins[tag(s.Tags[lane]).origin()].left > s.left"},
			{wordFile, "(c != a || d != b)", "false"},
		},
	},
	{
		name: "spent axis",
		off:  []edit{{rulesFile, "spentAxisRule, nearSameAxis, s.idle", "spentAxisRule, nearSameAxis, 0"}},
		unsound: []edit{
			{rulesFile, "spentAxisRule, nearSameAxis, s.idle", "spentAxisRule, nearSameAxis, s.twins"},
			{wordFile, "a != low || b != high {", "a == low && b != high {"},
		},
	},
	{
		name: "unchanged",
		off: []edit{
			{rulesFile, "s.idle&t.scratch.Still.Mask()", "0"},
			{wordFile, "move; low != word {", "move; true {"},
			{wordFile, "high != word && ", ""},
		},
		unsound: []edit{{rulesFile, "s.idle&t.scratch.Still.Mask()", "s.idle"}},
	},
	{
		name: "meeting",
		off: []edit{
			{rulesFile, "if byLeft.two != 0 {", "if false {"},
			{wordFile, "if left == 2 && ", "if false && "},
		},
		unsound: []edit{
			{rulesFile, "facts.MayMeet[y].Mask()", "facts.MayMeet[y^1].Mask()"},
			{wordFile, " && !high.LinesUp(target-1)", ""},
		},
	},
	{
		name: "table",
		unsound: []edit{
			{"search/marks.go", "keys.Refuted(key, 0) >= left", "keys.Refuted(key, 0) > 0"},
			{stackFile, "key.Hi + uint64(y.turn())", "key.Hi"},
			{wordFile, "target) >= left", "target) > 0"},
		},
	},
	{
		name:    "cycle",
		unsound: []edit{{rulesFile, "idle > forcedAfter && key == *anchor", "idle > 4*forcedAfter"}},
	},
}
