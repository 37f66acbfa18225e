//go:build !amd64 || purego

package input

func tokenizeVectors(_ []byte, at int, _ []byte) (next, n int) { return at, 0 }
