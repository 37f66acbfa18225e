//go:build unix

package kernel

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// guard puts every buffer against a page that faults: one before its start, or one after its end.
func guard(t *testing.T, atEnd bool) {
	page, usual := os.Getpagesize(), allocate
	t.Cleanup(func() { allocate = usual })
	allocate = func(size int) []byte {
		inner := (size + page - 1) / page * page
		memory, err := unix.Mmap(-1, 0, inner+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
		if err == nil {
			t.Cleanup(func() { _ = unix.Munmap(memory) })
			err = unix.Mprotect(memory[page:][:inner], unix.PROT_READ|unix.PROT_WRITE)
		}
		if err != nil {
			t.Fatal(err)
		}
		if atEnd {
			return memory[page+inner-size:][:size:size]
		}
		return memory[page:][:size:size]
	}
}
