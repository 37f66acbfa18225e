// Package profiles holds captured profiles and the scripts that remake them. It has tests, and no code.
package profiles
