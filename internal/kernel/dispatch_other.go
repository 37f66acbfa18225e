//go:build purego || !(amd64 || arm64)

package kernel

func vectorKinds() []Kind { return nil }

// Slide moves g both ways along its columns and describes the result in p,
// which must not hold g. The weights are for the floor exponent, and have no
// meaning if that is 0 or more than MaxWeighed below the largest tile.
func (Kind) Slide(p *Pair, g Grid, floor, target uint8) { slidePortable(p, g, floor, target) }
