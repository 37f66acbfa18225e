package main

import (
	"fmt"
	"slices"
	"strings"
)

// routine is one function in the making, for one instruction set.
type routine struct {
	*isa
	title  string
	params []string
	body   []string
	labels int

	taken    struct{ scalars, vectors, masks int }
	declared []string // every variable with its type, for Go
}

func newRoutine(title string, set *isa) *routine {
	r := &routine{isa: set, title: title + set.name}
	r.do(enter)
	return r
}

// do emits an operation.
func (r *routine) do(o op, operands ...any) {
	text, ok := r.spell[o]
	if !ok {
		panic(fmt.Sprintf("%s cannot spell operation %d", r.name, o))
	}
	for i, operand := range operands {
		if n, ok := operand.(int); ok && slices.Contains([]op{set, add, advance, retreat, skip}, o) {
			operand = fmt.Sprintf(r.number, n)
		}
		text = strings.ReplaceAll(text, fmt.Sprintf("{%d}", i), fmt.Sprint(operand))
	}
	for line := range strings.SplitSeq(text, "; ") {
		if line != "" {
			r.body = append(r.body, "\t"+line)
		}
	}
}

func (r *routine) take(from []string, taken *int, prefix, goType string) string {
	name := from[*taken]
	if r.isa == portable {
		name = prefix + name
	}
	*taken++
	r.declared = append(r.declared, name+" "+goType)
	return name
}

func (r *routine) integer() string { return r.take(r.scalars, &r.taken.scalars, "n", "int") }
func (r *routine) vector() string  { return r.take(r.vectors, &r.taken.vectors, "", "uint64") }

func (r *routine) pointer() string {
	return r.take(r.scalars, &r.taken.scalars, "p", "unsafe.Pointer")
}

func (r *routine) mask() string {
	if r.masks == nil {
		return r.vector()
	}
	return r.take(r.masks, &r.taken.masks, "", "")
}

// scope frees, at its end, the registers that were taken in it.
func (r *routine) scope(body func()) {
	before := r.taken
	body()
	r.taken = before
}

// with returns a register that an operation has just set.
func (r *routine) with(register string, o op, operands ...any) string {
	r.do(o, append([]any{register}, operands...)...)
	return register
}

func (r *routine) cleared() string                   { return r.with(r.vector(), move, r.zero) }
func (r *routine) loaded(from string, at int) string { return r.with(r.vector(), load, from, at) }

// pointerArgument and integerArgument load a parameter, which their first use declares.
func (r *routine) pointerArgument(name string) string {
	return r.argument(r.pointer(), name, "unsafe.Pointer")
}

func (r *routine) integerArgument(name string) string { return r.argument(r.integer(), name, "int") }

func (r *routine) argument(register, name, goType string) string {
	if !slices.Contains(r.params, name+" "+goType) {
		r.params = append(r.params, name+" "+goType)
	}
	return r.with(register, argument, name, 8*slices.Index(r.params, name+" "+goType))
}

func (r *routine) label(name string) string {
	r.labels++
	return fmt.Sprint(name, r.labels)
}

func (r *routine) place(label string) string {
	r.body = append(r.body, label+":")
	return label
}

// repeat runs body as many times as a register says, which may be 0.
func (r *routine) repeat(times string, body func()) {
	r.scope(func() { r.countDown(r.with(r.integer(), set, times), body) })
}

// countDown is repeat that uses up its register.
func (r *routine) countDown(n string, body func()) {
	r.scope(func() {
		done := r.label("done")
		r.do(jumpIf, n, 0, done)
		again := r.place(r.label("again"))
		body()
		r.do(loop, n, again)
		r.place(done)
	})
}

// report stores which lanes of two vectors are equal.
func (r *routine) report(a, b, masks string, at int) {
	r.scope(func() { r.do(storeMask, r.with(r.mask(), equal, a, b), masks, at) })
}

// floor returns the rank below which a tile cannot be part of the target.
func (r *routine) floor(facts string) string {
	floor := r.loaded(facts, targetAt)
	r.scope(func() { r.do(excess, floor, floor, r.loaded(facts, leftAt)) })
	return floor
}

// one returns 1 in each lane.
func (r *routine) one() string {
	one := r.cleared()
	r.scope(func() { r.do(count, one, r.with(r.mask(), equal, r.zero, r.zero)) })
	return one
}

// repeated returns a vector with one byte in every lane.
func (r *routine) repeated(b int) string {
	vector := r.vector()
	r.scope(func() { r.do(fill, vector, r.with(r.integer(), set, b)) })
	return vector
}

// slidLines is the arguments that name a strip of a kernel.Slid. A cell is the
// vector of wall 0 and then that of wall 1, and stride is the bytes from one line to the next.
type slidLines struct{ cells, lengths, lines, stride string }

func (r *routine) slidArguments() slidLines {
	return slidLines{
		r.pointerArgument("slid"), r.pointerArgument("lengths"), r.integerArgument("lines"), r.integerArgument("stride"),
	}
}

// eachLine runs body with a pointer to the first cell of each line, and its length.
func (r *routine) eachLine(s slidLines, body func(cell, length string)) {
	r.repeat(s.lines, func() {
		body(r.with(r.pointer(), set, s.cells), r.with(r.integer(), loadByte, s.lengths))
		r.do(advance, s.cells, s.stride)
		r.do(advance, s.lengths, 1)
	})
}

func (r *routine) signature() string { return r.title + "(" + strings.Join(r.params, ", ") + ")" }

func (r *routine) assembly() string {
	r.do(exit)
	return fmt.Sprintf("\n// func %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n%s\n",
		r.signature(), r.title, 8*len(r.params), strings.Join(r.body, "\n"))
}

func (r *routine) goSource() string {
	if strings.Contains(strings.Join(r.body, ""), r.spare) {
		r.declared = append(r.declared, r.spare+" uint64")
	}
	slices.Sort(r.declared)
	return fmt.Sprintf("\nfunc %s {\nvar (\n%s\n)\n%s\n}\n",
		r.signature(), strings.Join(slices.Compact(r.declared), "\n"), strings.Join(r.body, "\n"))
}
