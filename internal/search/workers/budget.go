package workers

const (
	// workerBytes is the least memory for which another worker runs at once.
	// With less, a large board's nodes would not fit in lanes, and would cost twice as much.
	workerBytes = 3 << 19
	// mostLaneBytes is more than the lanes of the largest board take.
	mostLaneBytes = 5 << 19
	// walkBytes is the usual memory of a walk: walkFrames frames of the largest board.
	walkBytes, walkFrames = 128 << 10, 28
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
	// SharedCache is the bytes for the cache of finished boards, or 0 for no cache.
	SharedCache int64
	// Cores is the searches that can really run at once. A batch or a team uses no more.
	Cores int

	turns         int   // the searches that may run at once, if the cores are shared out further
	withLanes     int   // the workers that have memory for lanes: one for each core, and some for paused searches
	workers       int   // all, those that can only walk included
	laneBytes     int   // of a worker with lanes
	walks         int   // that the worker of a core may have under way in a group
	tableBytes    int64 // of each core
	beamBytes     int64 // of all beams together
	deepWalkBytes int64 // that all long searches' walks may take beyond walkBytes each
}

// Divide returns the budget for some memory, the workers that the user allows, and the cores of the machine.
func Divide(memory int64, workers, cores int, sharedCache bool) Budget {
	b := Budget{beamBytes: memory / 4}
	if sharedCache && memory/8 >= leastSharedCache {
		b.SharedCache = memory / 8
	}
	pausedLanes, pausedWalks := memory/16, memory/32
	b.deepWalkBytes = memory / 32
	if memory < 2*workerBytes { // the lanes of the one worker come first
		b.beamBytes, b.deepWalkBytes, pausedLanes = max(memory/8, leastBeamBytes), 0, 0
	}
	running := memory - b.SharedCache - b.beamBytes - b.deepWalkBytes - pausedLanes - pausedWalks
	b.turns = int(min(int64(workers), max(running/workerBytes, 1), mostTurns))
	b.Cores = min(b.turns, cores)

	each := (running - int64(b.turns-b.Cores)*walkBytes) / int64(b.Cores)
	b.laneBytes = int(min(each*7/8, mostLaneBytes))
	b.tableBytes = each - int64(b.laneBytes)
	b.walks = 1
	if b.tableBytes >= 2*extraWalkBytes {
		b.walks = mostWalks
		b.tableBytes -= extraWalkBytes
	}
	b.withLanes = b.Cores + int(min(pausedLanes/int64(b.laneBytes), mostTurns))
	b.workers = max(b.withLanes, b.turns) + int(min(max(pausedWalks/walkBytes, 3), mostTurns))
	return b
}
