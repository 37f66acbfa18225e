//go:build !windows

package replay

import "os"

func enableEscapes(*os.File) bool { return true }
