package workers

import "github.com/tilemax/tilemax/internal/search/turns"

const (
	// workerBytes is the least memory for which another worker runs at once.
	// With less, a large board's nodes would not fit in lanes, and would cost twice as much.
	workerBytes = 3 << 19
	// mostLaneBytes is more than the lanes of the largest board take.
	mostLaneBytes = 5 << 19
	// walkBytes is the usual memory of a walk: 28 frames of the largest board.
	walkBytes = 128 << 10
	// leastBeamBytes holds the narrowest beam on a 20x20 board.
	leastBeamBytes = 256 << 10
	// leastSharedCache is the least that package cache accepts.
	leastSharedCache = 1 << 20
	// extraWalkBytes is about the most that the further walks of a group take.
	extraWalkBytes = 2 << 20
	mostTurns      = 1024
)

// Budget divides a Solver's memory, and says how many searches fit in it.
type Budget struct {
	// Size has the Cores, of which a batch or a team uses no more. Its Bytes are for walks that outgrow walkBytes.
	turns.Size
	// SharedCache is the bytes for the cache of finished boards, or 0 for no cache.
	SharedCache int64
	// GroupBytes is the memory for the boards of one group, and for a search of small boards. There are never more groups than trees.
	GroupBytes int64

	trees      int   // one for each core, and some for paused searches
	laneBytes  int   // of a tree
	walks      int   // that the seat of a core may have under way in a group
	tableBytes int64 // of each core
	beamBytes  int64 // of all beams together
}

// Divide returns the budget for some memory, the workers that the user allows, and the cores of the machine.
func Divide(memory int64, workers, cores int, sharedCache bool) Budget {
	b := Budget{beamBytes: memory * 3 / 16}
	if sharedCache && memory/8 >= leastSharedCache {
		b.SharedCache = memory / 8
	}
	groups, pausedLanes, pausedWalks := memory/16, memory/16, memory/32
	b.Bytes = memory / 32
	if memory < 2*workerBytes { // the lanes of the one worker come first
		b.beamBytes, b.Bytes, groups, pausedLanes = max(memory/8, leastBeamBytes), 0, 0, 0
	}
	running := memory - b.SharedCache - b.beamBytes - b.Bytes - groups - pausedLanes - pausedWalks
	b.Turns = int(min(int64(workers), max(running/workerBytes, 1), mostTurns))
	b.Cores = min(b.Turns, cores)

	each := (running - int64(b.Turns-b.Cores)*walkBytes) / int64(b.Cores)
	b.laneBytes = int(min(each*7/8, mostLaneBytes))
	b.tableBytes = each - int64(b.laneBytes)
	b.walks = 1
	if b.tableBytes >= 2*extraWalkBytes {
		b.walks = mostWalks
		b.tableBytes -= extraWalkBytes
	}
	b.trees = b.Cores + int(min(pausedLanes/int64(b.laneBytes), mostTurns))
	b.GroupBytes = groups / int64(b.trees)
	b.Seats = max(b.trees, b.Turns) + int(min(max(pausedWalks/walkBytes, 3), mostTurns))
	return b
}
