package family

// random is SplitMix64. It is written out here so that no upgrade of Go can change the boards.
type random uint64

// newRandom stirs the name into the seed, so that families do not share a sequence.
func newRandom(name string, seed uint64) random {
	r := random(seed)
	for _, letter := range []byte(name) {
		r = random(r.next() ^ uint64(letter))
	}
	return r
}

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
