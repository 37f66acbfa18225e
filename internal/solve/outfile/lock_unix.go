//go:build unix && !aix

package outfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock locks a file until the file is closed. It returns false if another run holds the lock.
// The lock is on the descriptor that is written to, because an SMB mount refuses writes through any other.
func tryLock(file *os.File) bool {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	// SMB reports a held lock as EACCES. Any other error means that the file
	// system has no locks, which is no reason to write no results.
	return !errors.Is(err, unix.EWOULDBLOCK) && !errors.Is(err, unix.EACCES)
}
