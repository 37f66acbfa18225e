// Package cache remembers what a search has proved. It owns two stores: [Table],
// the flat transposition table that is each worker's share of the memory, and [Shared],
// the ristretto cache of finished boards that all workers share.
//
// Both may forget anything at any time, and neither changes an answer. Package
// search sets them up within its memory limit; most programs need not import
// this package.
package cache
