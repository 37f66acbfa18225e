package rules

// edit replaces a whole expression, which occurs once in a file, with another of the same type. Both are evaluated.
type edit struct{ file, old, with string }

const (
	beamFile     = "internal/search/tree/beam.go"
	lineFile     = "internal/search/word/line.go"
	questionFile = "internal/search/question/rules.go"
	smallFile    = "internal/search/small/small.go"
	treeFile     = "internal/search/tree/rules.go"
	walkFile     = "internal/search/walk/rules.go"
	wordFile     = "internal/search/word/word.go"
)

// edits has, for each rule, a way to make each copy of it unsound.
var edits = []edit{
	// The mass rule.
	{questionFile, "bits.Len64(mass)", "bits.Len64(mass/2)"},
	{treeFile, "facts.Heavy[y].Mask()", "facts.Heavy[y&1].Mask()"},
	{beamFile, "min(lacks, kernel.Full)", "min(lacks+1, kernel.Full)"},
	{walkFile, "need-min(need, weight.mass)", "need+1-min(need+1, weight.mass)"},
	{wordFile, "packed.Tile(s.target)", "packed.Tile(s.target)+1"},
	{lineFile, "packed.Tile(s.target)", "packed.Tile(s.target)+1"},
	{smallFile, "slid.Heavy[question.FarTurn]", "slid.Heavy[question.NearTurn]"},
	// The look-ahead.
	{treeFile, "facts.Doomed[y].Mask()", "facts.Doomed[y&1].Mask()"},
	{treeFile, "t.leastRank+kernel.FoldedRanks", "t.leastRank+kernel.FoldedRanks+1"},
	// The ceiling rule.
	{questionFile, "min(depth, BoundedDepth)", "min(max(depth-1, 0), BoundedDepth)"},
	{"internal/search/question/question.go", "min(ceiling, Ceiling(b, depth))", "min(ceiling, max(b.Ceiling(), 1)-1)"},
	{smallFile, "top+uint8(depth)", "top+uint8(max(depth-1, 0))"},
	// The twin rule.
	{treeFile, "^facts.Tripled.Mask()", "lanes"},
	{treeFile, "lanes&idleTwins", "idle"},
	{walkFile, "f.twins", "true"},
	{walkFile, "found&kernel.Idle != 0 && isTwin", "found&kernel.Idle != 0"},
	{wordFile, "again.RightIsNew()", "false"},
	{smallFile, "slid.New[1]", "0"},
	// The spent axis rule.
	{treeFile, "lanes & facts.Idle.Mask()", "lanes &^ facts.Tripled.Mask()"},
	{walkFile, "setOf(question.FarSameAxis)", "allWays &^ turnWays"},
	{wordFile, "again.LeftIsNew()", "again.RightIsNew()"},
	{smallFile, "slid.New[0]", "slid.Made"},
	// The unchanged rule.
	{treeFile, "idle&facts.Still.Mask()", "idle"},
	{walkFile, "found & (kernel.NearStill | kernel.FarStill)", "found&kernel.NearStill | kernel.FarStill"},
	{walkFile, "f.slid.Lines == 1", "f.slid.Lines <= 2"},
	{wordFile, "high != word", "high != word && low != word"},
	{lineFile, "slid == word", "slid == word || low == word"},
	{smallFile, "slid.Changed[1]", "slid.Changed[0]"},
	// The meeting rule.
	{treeFile, "facts.MayMeet[y].Mask()", "facts.MayMeet[y^1].Mask()"},
	{walkFile, "max(m, n) > 2*min(m, n)", "max(m, n) >= 2*min(m, n)"},
	{wordFile, "high.LinesUp(s.target-1)", "false"},
	{lineFile, "high.LinesUp(s.target-1)", "false"},
	// The table rule.
	{"cache/table.go", "p.leftAt(key) >= left", "p.leftAt(key) > 0"},
	{wordFile, "uint64(word)", "uint64(uint16(word))"},
	// The cycle rule.
	{walkFile, "key != f.idle.anchor", "f.idle.moves <= 4*forcedAfter"},
}
