package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
)

func classify(text string, oneMove bool) []lex.Line {
	var tokens lex.Block
	tokens.Tokenize(slices.Grow([]byte(text), lex.Overhang), lex.Tiles)
	lexer := lex.Lexer{OneMove: oneMove}
	lexer.Start(&tokens)
	return lexer.End(lexer.Append(nil, maxBlock))
}

// eachStep runs one form alone over some text, and gives visit each step with the lines that the step takes.
func eachStep(f *form, text string, size int, visit func(step, []lex.Line)) {
	lines := classify(text, f == commandsForm || f == trailingForm)
	b := block{Options: &sink.Options{Rows: size, Cols: size}, lastLine: strings.Count(text, "\n")}
	r := reading{form: f, memory: f.firstMemory()}
	for !r.ended {
		r.look(&b, lines)
		visit(r.next, lines[r.at:r.at+r.next.used])
		r.take()
	}
}

// describe writes a step as "2 2/4 8 (size)", "=>8", "(title)" or "!kind".
func describe(s step) string {
	var text string
	switch s.kind {
	case boardEntry:
		text = strings.ReplaceAll(strings.TrimSpace(string(s.board.AppendRows(nil, ' '))), "\n", "/")
	case answerEntry:
		text = fmt.Sprint("=>", s.expected)
	case faultEntry, commonFaultEntry:
		return "!" + string(s.fault.Kind)
	}
	if s.dropped != "" {
		text += " (" + string(s.dropped) + ")"
	}
	return strings.TrimSpace(text)
}

func TestEachFormAlone(t *testing.T) {
	for _, c := range []struct {
		form       *form
		size       int
		text, want string
	}{
		{sizedForm, 0, "Case 1\n2\n2 2\n4 8\n=> 16\n", "(title) | 2 2/4 8 (size) | =>16"},
		{sizedForm, 0, "2\n2 2 2\n4 8\n1x2\n2 2\n", "!row-width | (part of a bad board) | 2 2 (size)"},
		{countedForm, 0, "2\n1\n4\n", "(count) | 4 (size) | !wrong-count"},
		{commandsForm, 0, "1\n1 up\n4\nOutput\n4\n", "(count) | 4 (size) | (a judge's output) | (a judge's output)"},
		{trailingForm, 0, strings.Repeat("2 0 0 0\n", 4) + "L\n2 2\n", "2 0 0 0/2 0 0 0/2 0 0 0/2 0 0 0 | !bad-case"},
		{gridsForm, 0, "2,2\n,\n,\n4,8\n,\n# 2\n", "2 2/0 0 | 4 8/0 0 | (comment)"},
		{gridsForm, 0, "- -\n2 2\n4 8\n- -\n2 2\n", "2 2/4 8 | !not-square"},
		{stackedForm, 0, "2,2\n,\n,\n4,8\n,\n,\n", "2 2/0 0 | 0 0/4 8"},
		{paddedForm, 0, "2,2,\n4,8,\n,,\n,,\n", "2 2/4 8"},
		{flatForm, 2, "2 2 4 8\n2 2 4\n", "2 2/4 8 | !not-a-board"},
		{arraysForm, 0, "b = [[2, 2, 4]]\n2 2\n", "2 2 4 | !mixed-forms"},
		{oneLineForm, 0, "2 2 2 4 8\n", "2 2/4 8 (size)"},
		{oneLineForm, 0, "2 2 2 4 8\n2 2\n", "!mixed-forms | !mixed-forms"},
		{withLabels(gridsForm), 0, ",0,1\n0,2,2\n1,4,8\n", "(label) | 2 2/4 8 (label)"},
		{withLabels(gridsForm), 0, ",0,1\n0,2,2\n4,4,8\n", "(label) | !bad-label"},
	} {
		var got []string
		eachStep(c.form, c.text, c.size, func(s step, _ []lex.Line) {
			if text := describe(s); text != "" {
				got = append(got, text)
			}
		})
		if strings.Join(got, " | ") != c.want {
			t.Errorf("%s, %q:\n got %s\nwant %s", c.form.meaning, c.text, strings.Join(got, " | "), c.want)
		}
	}
}

// In every form, each step moves on, and a row of tiles is in a board or is left out for a reason that a row can have.
func TestEveryRowIsAccountedFor(t *testing.T) {
	likely := strings.Split("|2 2|2,2|2|1|,|2 2 2|2 2 2 2|2 6|2,|- -|- 2|2 -|---|* 2|x x|Case 1|# c|=> 4|Output|0 1|,0,1|0,2,2|1,2,2|1 2|a b|[[2 2]|[2 2]]|1x2|2 up|L|2 2 2 4 8", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(10) {
			text.WriteString(likely[random.IntN(1+random.IntN(len(likely)))] + "\n")
		}
		size := 2 * random.IntN(2)
		for _, f := range append(formsFor(&sink.Options{Rows: size, Cols: size}), commandsForm, trailingForm) {
			steps := 0
			eachStep(f, text.String(), size, func(s step, lines []lex.Line) {
				steps++
				hasRow := slices.ContainsFunc(lines, func(l lex.Line) bool { return l.Kind == lex.Row && l.Used > 1 && !l.Doubtful })
				excused := s.kind != noEntry || s.dropped == ofBadBoard || s.dropped == isLabel || s.dropped == isOutput
				if steps > 100 || hasRow && !excused {
					t.Fatalf("%s, --size %d, %q: step %d is %q", f.meaning, size, text.String(), steps, describe(s))
				}
			})
		}
	}
}
