// Package output is how boards, moves and users' text are written: one writer
// for each format, and escapes that keep text from acting on a terminal or a
// spreadsheet. It opens no file.
package output

import (
	"io/fs"
	"os"
	"slices"
)

// MoveNames are the moves in words, indexed by board.Direction.
var MoveNames = [...]string{"up", "down", "left", "right"}

// Overwrites reports whether a write to path would destroy one of the files in
// use, under whatever name. A device such as /dev/null may be shared.
func Overwrites(path string, inUse ...fs.FileInfo) bool {
	target, err := os.Stat(path)
	return err == nil && target.Mode().IsRegular() &&
		slices.ContainsFunc(inUse, func(file fs.FileInfo) bool { return os.SameFile(file, target) })
}
