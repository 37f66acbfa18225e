package replay

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey colour codes, which it otherwise may print.
func enableEscapes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
