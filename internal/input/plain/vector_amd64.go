//go:build !purego

package plain

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../asmgen ./tokens -out ../input/plain/tokens_amd64.s -stubs ../input/plain/tokens_amd64.go -pkg plain

var hasVectors = cpu.X86.HasAVX && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// tokenizeVectors takes tokens from text[at:] while they are small tiles. It
// returns where the next token starts, and how many codes it wrote.
func tokenizeVectors(text []byte, at int, codes []byte) (next, n int) {
	const lookBack = 5 // how far before its start the vector code reads
	if !hasVectors || at < lookBack {
		return at, 0
	}
	read, n := tokenizeAVX2(&text[at], len(text)-at, &codes[0])
	for next = at + read; next > at && text[next-1] >= '0'; {
		next--
	}
	return next, n
}
