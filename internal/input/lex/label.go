package lex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// Label is the words before a title's number, if the number may be an expected
// answer under a label that is not one of answerLabels. The zero value is an ordinary title.
// For a Heading, Words is the heading.
type Label struct {
	Words  string
	Number int
	Marked bool // ":" or "=" stands before the number
	Likely bool // one of the words speaks of a result
}

// answerLabels names the labels of an expected answer, for messages.
const answerLabels = "=>, ->, ans, answer, expected, output, 답, 정답 and 출력"

// NotCompared is the remark on a Label whose number may well be an expected answer.
func (l Label) NotCompared() string {
	return fmt.Sprintf("the number after the board, %d, was not compared with its answer: the labels for that are %s", l.Number, answerLabels)
}

var (
	// resultStems start the words that speak of a result.
	resultStems = []string{"ans", "best", "correct", "expect", "got", "highest", "largest", "max", "out", "result", "return", "should", "solution", "want",
		"결과", "기대", "기댓", "답", "예상", "정답", "최대", "최댓", "출력"}
	// titleWords come before a number that is surely no answer.
	titleWords = []string{"board", "boards", "case", "cases", "depth", "example", "game", "grid", "id", "input", "level", "move", "moves", "n", "no", "number",
		"of", "problem", "puzzle", "round", "sample", "seed", "size", "step", "steps", "t", "tc", "test", "testcase", "turn",
		"문제", "반례", "보드", "예시", "예제", "입력", "케이스", "크기", "테스트"}
)

// labelOf finds the label in a flattened title.
func labelOf(text string) Label {
	if remark := strings.LastIndexByte(text, '('); remark > 0 && strings.ContainsFunc(text[:remark], isDigit) {
		text = text[:remark]
	}
	end := strings.LastIndexFunc(text, isDigit) + 1
	if strings.HasSuffix(text[:end], ".0") {
		end -= len(".0")
	}
	before, written := cutLastNumber(text[:end])
	after := text[end:]
	words := strings.TrimRight(before, " :=>*`[(")
	joint := strings.TrimRight(before[len(words):], "[(")
	if before == "" && strings.HasPrefix(after, " ") && speaksOfResult(after) { // "64 expected"
		words, joint = after, " "
	}
	number, digits := LeadingNumber(written)
	marked := strings.ContainsAny(joint, ":=")
	lastWord := words[len(strings.TrimRightFunc(words, isAlphanumeric)):]
	if digits == 0 || joint == "" || slices.Contains(titleWords, lastWord) {
		return Label{} // "4x4", "case 3"
	}
	likely := speaksOfResult(text)
	switch {
	case !IsTile(number) && (!likely || !marked):
		return Label{}
	case !likely && (strings.ContainsFunc(after, isLetter) || strings.ContainsFunc(words, isDigit) && (!marked || joint == ":")):
		return Label{} // "after 2 moves", "boj 12100 2048", "10:16"
	}
	return Label{Words: fault.Clip(words + " "), Number: number, Marked: marked, Likely: likely}
}

// cutLastNumber parts flattened text from the digits at its end. A tile may have its thousands set apart: "1,024" has become "1 024".
func cutLastNumber(text string) (before, digits string) {
	before = strings.TrimRightFunc(text, isDigit)
	digits = text[len(before):]
	if len(digits) != 3 || !strings.HasSuffix(before, " ") {
		return before, digits
	}
	earlier := strings.TrimRightFunc(before[:len(before)-1], isDigit)
	joined := before[len(earlier):len(before)-1] + digits
	if value, _ := LeadingNumber(joined); value > 1000 && IsTile(value) {
		return earlier, joined
	}
	return before, digits
}

func speaksOfResult(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetter(r) }) {
		if slices.ContainsFunc(resultStems, func(stem string) bool { return strings.HasPrefix(word, stem) }) {
			return true
		}
	}
	return false
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
