package solve

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/tilemax/tilemax/internal/search/workers"
	"github.com/tilemax/tilemax/search"
)

// headroom is what the Go heap may take beyond the Solver's memory before the collector works harder.
const headroom = 16 << 20

// LimitProcess holds the whole process, with its reading and writing, to the memory and the workers of a Solver.
func LimitProcess(c search.Config) {
	debug.SetMemoryLimit(min(c.Memory+headroom, debug.SetMemoryLimit(-1)))
	cores := runtime.GOMAXPROCS(0)
	allowed := min(cmp.Or(c.Workers, cores), cores)
	// The runtime keeps memory for each core, so it gets only the cores that can search, and two to read and write.
	searching := workers.Divide(c.Memory, allowed, allowed, !c.NoSharedCache).Cores
	if needed := min(allowed, searching+2); needed < cores {
		runtime.GOMAXPROCS(needed)
	}
}
