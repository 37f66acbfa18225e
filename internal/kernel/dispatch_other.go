//go:build purego || !(amd64 || arm64)

package kernel

func vectorKinds() []Kind { return nil }

func (Kind) slide(p *Pair, g Grid, floor, target uint8) { slidePortable(p, g, floor, target) }
