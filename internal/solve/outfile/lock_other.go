//go:build !windows && (!unix || aix)

package outfile

import "os"

// tryLock lets every run go on, since this system has no locks on descriptors.
func tryLock(*os.File) bool { return true }
