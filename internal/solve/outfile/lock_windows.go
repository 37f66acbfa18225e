package outfile

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock locks a file until the file is closed. It returns false if another run holds the lock.
// Windows lets no other program read locked bytes, so the lock covers one byte far past any results.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	place := windows.Overlapped{OffsetHigh: math.MaxInt32}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &place)
	// Any other error means that the file system has no locks, which is no reason to write no results.
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
