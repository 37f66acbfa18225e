package main

// digits is a number from 0 to 15 in each bit of each lane, as a vector for each binary digit, lowest first.
type digits [4]string

// fetch and keep are load and store, with the offset in vectors.
func (r *routine) fetch(vector, from string, at int) string {
	return r.with(vector, load, from, at*r.lanes)
}
func (r *routine) keep(vector, to string, at int) { r.do(store, vector, to, at*r.lanes) }

// past returns a pointer that is some vectors past another.
func (r *routine) past(pointer string, vectors int) string {
	return r.with(r.with(r.pointer(), set, pointer), advance, vectors*r.lanes)
}

func (r *routine) fetchDigits(from string, at int) (d digits) {
	for i := range d {
		d[i] = r.fetch(r.vector(), from, at+i)
	}
	return d
}

func (r *routine) keepDigits(d digits, to string, at int) {
	for i, digit := range d {
		r.keep(digit, to, at+i)
	}
}

// accumulate is `to outer= a inner b`, for the operations and, andNot, or and xor. AVX-512 does that in one instruction.
func (r *routine) accumulate(to string, outer op, a string, inner op, b string) {
	if _, ok := r.spell[truthTable]; !ok {
		r.do(outer, to, to, r.with(r.spare, inner, a, b))
		return
	}
	apply := func(o op, x, y int) int { return map[op]int{and: x & y, andNot: x &^ y, or: x | y, xor: x ^ y}[o] }
	r.do(truthTable, to, a, b, apply(outer, 0b11110000, apply(inner, 0b11001100, 0b10101010)))
}

// toDigits turns four vectors, with a number in each half of a byte, into the digits of those numbers.
// That transposes 4x4 bits: first the 2x2 blocks at two corners trade places, and then the corners of each block.
//
//	a3 a2 a1 a0      d0 c0 b0 a0
//	b3 b2 b1 b0  ->  d1 c1 b1 a1
//	c3 c2 c1 c0      d2 c2 b2 a2
//	d3 d2 d1 d0      d3 c3 b3 a3
func (r *routine) toDigits(v digits, scratch string) {
	r.scope(func() {
		pattern, moved := r.fetch(r.vector(), scratch, evenPairsAt), r.vector()
		r.do(trade, v[0], v[2], pattern, 2, moved)
		r.do(trade, v[1], v[3], pattern, 2, moved)
		r.fetch(pattern, scratch, evenBitsAt)
		r.do(trade, v[0], v[1], pattern, 1, moved)
		r.do(trade, v[2], v[3], pattern, 1, moved)
	})
}

// spreadDigits gives all eight bits of each lane the lane's number, and keeps the digits in scratch.
func (r *routine) spreadDigits(number, scratch string, at int) {
	r.scope(func() {
		twice := r.with(r.vector(), shiftUp, number, 4)
		r.scope(func() { r.do(choose, twice, r.repeated(0x0f), number) })
		d := digits{twice, r.with(r.vector(), move, twice), r.with(r.vector(), move, twice), r.with(r.vector(), move, twice)}
		r.toDigits(d, scratch)
		r.keepDigits(d, scratch, at)
	})
}

// isRank returns the bits in which a rank is the one whose inverted digits are in scratch.
func (r *routine) isRank(rank digits, scratch string, at int) string {
	is := r.with(r.vector(), xor, rank[0], r.fetch(r.spare, scratch, at))
	for i := 1; i < len(rank); i++ {
		r.accumulate(is, and, rank[i], xor, r.fetch(r.spare, scratch, at+i))
	}
	return is
}

// counterFull is the value of a counter's last digit, which stays set. A counter that starts n below it is full after n gains.
const counterFull = 8

// addBits adds one or two bits to a counter. It uses up the register of the first.
func (r *routine) addBits(counter digits, first string, second ...string) {
	// A digit carries if it gets a bit and becomes 0. The first digit cannot do so twice.
	r.do(xor, counter[0], counter[0], first)
	carry := r.with(first, andNot, first, counter[0])
	for _, bit := range second {
		r.do(xor, counter[0], counter[0], bit)
		r.accumulate(carry, or, bit, andNot, counter[0])
	}
	r.do(xor, counter[1], counter[1], carry)
	r.do(andNot, carry, carry, counter[1])
	r.accumulate(counter[3], or, counter[2], and, carry)
	r.do(or, counter[2], counter[2], carry)
}
