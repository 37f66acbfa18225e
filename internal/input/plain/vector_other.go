//go:build !amd64 || purego

package plain

func tokenizeVectors(_ []byte, at int, _ []byte) (next, n int) { return at, 0 }
