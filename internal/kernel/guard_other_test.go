//go:build !unix

package kernel

import "testing"

// guard sets no guard pages on this system.
func guard(*testing.T, bool) {}
