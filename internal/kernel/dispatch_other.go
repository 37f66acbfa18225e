//go:build purego || !(amd64 || arm64)

package kernel

func vectorKinds() []*Kind { return nil }
