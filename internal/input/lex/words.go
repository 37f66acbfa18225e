package lex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// The words around an expected answer. "result" is one only with a colon, or beside an answer word. Korean runs its words together.
const (
	arrows      = `[=-]+>|→|⇒`
	answerWords = `\b(?:answer|ans|expected|output)\b|정?답은?|출력`
	resultWords = `result|결과`
	sampleWords = `sample|example|예제|예시` // a number after these numbers the sample
	trimmings   = " *_=-[]()<>"          // may stand around a heading
)

var (
	// ErrBadAnswer is the fault of what stands for an expected answer.
	ErrBadAnswer    = fault.New(fault.BadAnswer, "the expected answer must be one number, from 0 to 2^53")
	errUnknownLabel = fault.New(fault.UnknownLabel, "the line may give an expected answer: write that as `=>` and the number, or put `#` before a title")

	// hints are parts of all the words above, by which most titles are passed over quickly.
	hints      = []string{">", "→", "⇒", "ans", "expected", "output", "result", "답", "출력", "결과"}
	answerWord = Pattern(arrows + `|(?:^|\PL)(?:` + answerWords + `)(?:\PL|$)|(?:` + resultWords + `)[ *]*[:=]`)
	label      = Pattern(`^(?:(?:` + arrows + `) *|[ *_=\[(<-]*)(?:(?:` + answerWords + `|` + resultWords + `|` + sampleWords + `) *)*[ *\])]*`)
	sampleWord = Pattern(sampleWords)
	labelEnd   = Pattern(`^(?:#\d+|\d+ *:)?[ :*]*(?:` + arrows + `)?[ =]*`) // as in "Output #2: 16"
	answer     = Pattern(`^(\d+)(?:\.0*)?(?:[^\dk(][^\d(]*)?(?:\(.*)?$`)    // a remark may follow, with numbers only in brackets
	rectangle  = Pattern(`^[1-9]\d* ?[x×] ?(\d+)$`)
)

// flatten makes text lower case, and takes it out of a spreadsheet's cells.
func flatten(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), " ")
}

// classifyWords finds the lines whose words mean something.
func classifyWords(text, comment string) (Line, bool) {
	flat := flatten(text)
	value, n := LeadingNumber(flat)
	move := slices.IndexFunc(output.MoveNames[:], func(name string) bool {
		word := strings.TrimPrefix(flat[n:], " ")
		return word == name || word == name[:1]
	})
	switch {
	case move >= 0 && n == 0:
		return Line{Kind: Direction, Move: board.Direction(move)}, true
	case move >= 0 && flat[n] == ' ':
		return Line{Kind: Command, Value: value, Move: board.Direction(move)}, true
	case n > 0 && rectangle().MatchString(strings.ToLower(strings.Trim(text, " \t,;\""))):
		cols, _ := LeadingNumber(rectangle().FindStringSubmatch(flat)[1])
		return Line{Kind: Rectangle, Value: value, Width: cols}, true
	case len(comment) > 1 && isDigit(rune(comment[1])):
		flat += " " + flatten(comment)
	}
	return classifyAnswer(flat)
}

// classifyComment lets Markdown's "## Sample Output" be the heading that it is.
func classifyComment(comment string) Line {
	flat := flatten(strings.TrimLeft(comment, "#/"))
	if l, _ := classifyAnswer(flat); l.Kind == Heading && sampleWord().MatchString(flat) {
		return l
	}
	return Line{Kind: Comment}
}

// classifyAnswer reads an expected answer, or a heading that announces one, from flattened text.
// Any other text with an answer word and a number is refused.
func classifyAnswer(text string) (Line, bool) {
	if !slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(text, hint) }) {
		return Line{}, false
	}
	words := label().FindString(text)
	rest := strings.TrimSuffix(strings.TrimSuffix(text[len(words):], "복사"), "copy") // BOJ's pages have a button beside each heading
	end := labelEnd().FindString(rest)
	if end == "" && sampleWord().MatchString(words) {
		end = rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	}
	rest, _ = CutComment(rest[len(end):])
	rest = strings.TrimSpace(rest)
	value, _ := LeadingNumber(rest)
	switch labelled := answerWord().MatchString(words+end) || strings.Contains(words, "답") || strings.Contains(words, "출력"); {
	case labelled && strings.Trim(rest, trimmings) == "":
		return Line{Kind: Heading}, true
	case labelled && answer().MatchString(rest) && value <= packed.MaxSum:
		return Line{Kind: Answer, Value: value}, true
	case labelled && strings.IndexFunc(strings.TrimPrefix(rest, "-"), isDigit) == 0:
		return Line{Kind: Answer, Fault: ErrBadAnswer}, true
	}
	return Line{Kind: Answer, Fault: errUnknownLabel}, answerWord().MatchString(text) && strings.ContainsFunc(text, isDigit)
}

var (
	dateOrTime = Pattern(`\b(19\d\d|20[0-3]\d)([-/.] ?|년 ?)\d\d?([-/.] ?|월 ?)\d\d?[T.일]?|\b\d\d?[-/.]\d\d?[-/.](19\d\d|20[0-3]\d)\b|\d\d?:[0-5]\d(:[0-5]\d([.,]\d+)?)?(Z|[+-]\d\d:?\d\d)?`)
	listNumber = Pattern(`^[\[(<]?\d+(/\d+[\])]|[\])>.:]+|[^\x00-\x7f]+[).:]?|st|nd|rd|th)$`)
	hexBoard   = Pattern(`(?i)\b(0x[0-9a-f_]{9,}|[0-9a-f]{16}\b)|(?:^\s*|board.*?)(0x[0-9a-f_]{4,})`)
	quotedRow  = Pattern(`['"]\d+ +\d+[\d ]*(\\n|['"])`)

	// missingValues are what programs write for a cell that has no value.
	missingValues = []string{"na", "<na>", "n/a", "nan", "inf", "nil", "none", "null", "undefined"}
)

// classifyOther takes a line with a word that is no cell. It is a title if that is safe, and else a bad row.
func classifyOther(l Line, text string, notation Notation) Line {
	words := l.Words[:min(l.Used, len(l.Words))]
	fillers := slices.DeleteFunc(slices.Clone(words), isCellLike)
	allMarks := !slices.ContainsFunc(fillers, func(word string) bool { return !isMark(word) })
	allSame := !slices.ContainsFunc(fillers, func(word string) bool { return !strings.EqualFold(word, fillers[0]) })
	isBanner := len(words) == 3 && words[0] == words[2] && !strings.ContainsFunc(text, isLetter) // "* 2 *"
	isInitial := len(words) == 2 && isName(words[0]) && len(words[0]) == 1                       // "Q 2"
	l.Doubtful = len(words) > 1 && allMarks || len(words) > 2 && allSame                         // "x 2 NaN", "frei 2 frei"
	switch {
	case (len(text) >= 16 || strings.Contains(text, "0x")) && hexBoard().MatchString(text):
		hex := hexBoard().FindStringSubmatch(text)
		return Line{Kind: Row, Fault: fault.InCell(fault.PackedBoard, "%s: boards packed into one hexadecimal number are not read; write the tiles out", hex[1]+hex[2])}
	case strings.TrimFunc(text, isSign) == "", strings.HasPrefix(text, "```") && !strings.ContainsFunc(text, isDigit):
		l.Kind = Gap
	case isBanner, isInitial, (!allMarks || len(fillers) == len(words)) && isTitle(text, notation):
		l.Kind = Title
	case quotedRow().MatchString(text):
		return Line{Kind: Row, Fault: fault.New(fault.NoTitle, "the rows are strings in code: paste the lines themselves")}
	}
	return l
}

// isMark reports whether people may write a word for an empty cell. The signs of "N = 8" are not such words.
func isMark(word string) bool {
	return slices.Contains(missingValues, strings.ToLower(word)) || word[0] == '#' || utf8.RuneCountInString(word) == 1 && word != "=" && word != ":"
}

// isTitle reports whether text is safe to skip. It is not if it has two numbers side by side, or if all
// its words start with digits. The exceptions are a date, a time, the number of a list, and prose.
func isTitle(text string, notation Notation) bool {
	if isProse(text, notation) || listNumber().MatchString(strings.Trim(text, " \t,;\"*=-")) {
		return true
	}
	undated := dateOrTime().ReplaceAllString(text, " ")
	return undated != text && (strings.TrimFunc(undated, isSign) == "" || isProse(undated, notation))
}

// isProse reports whether text has a word, and no two numbers side by side. Up to three may be, as in "BOJ 12100 2048 (Easy)",
// if the text starts with a word and has a number that is no cell. A single letter or a label such as "row0" is no such word.
func isProse(text string, notation Notation) bool {
	var first string
	var run, longest int
	var hasWord, hasOddNumber bool
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return isSeparator(r) || r == '(' }) {
		word := strings.TrimFunc(field, isSign)
		if word == "" {
			continue
		}
		if first == "" {
			first = word
		}
		hasWord = hasWord || !isDigit(rune(word[0]))
		if isNumber(word) {
			run++
			hasOddNumber = hasOddNumber || !Tiles.Allows(word) && !notation.Allows(word)
		}
		longest = max(longest, run)
		if !isNumber(word) || strings.HasSuffix(field, ":") { // "Turn 2: 128"
			run = 0
		}
	}
	startsWithWord := isName(first) && !isMark(first) && !strings.ContainsFunc(first, isDigit)
	return hasWord && longest < 2 || startsWithWord && hasOddNumber && longest <= 3
}
