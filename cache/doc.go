// Package cache remembers what searches have met. It owns two stores: [Table], the
// transposition table of positions, and [Shared], the ristretto cache of finished boards.
//
// Both may forget anything at any time, and neither changes an answer. Package
// search sets them up within its memory limit; most programs need not import
// this package.
package cache
