//go:build !amd64 || purego

package lex

func tokenizeVectors(_ []byte, at int, _ []byte) (next, n int) { return at, 0 }
