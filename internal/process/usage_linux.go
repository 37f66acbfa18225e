package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// sampleMemory returns the largest peak so far among the living processes.
func (g group) sampleMemory() int64 { return treePeak(strconv.Itoa(int(g))) }

// usage returns what the program, and the children that it waited for, have used.
//
// Linux starts a new program's peak memory at the peak of its parent. A figure
// that is not clearly above our own peak is therefore ours, and is left out.
func (group) usage(state *os.ProcessState) (cpu time.Duration, memory int64) {
	const counterError = 8 << 20
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits wide on some processors
	if peak > processPeak("self")+counterError {
		memory = peak
	}
	return state.UserTime() + state.SystemTime(), memory
}

func treePeak(pid string) int64 {
	peak := processPeak(pid)
	children, _ := os.ReadFile("/proc/" + pid + "/task/" + pid + "/children") // the process may have ended
	for child := range strings.FieldsSeq(string(children)) {
		peak = max(peak, treePeak(child))
	}
	return peak
}

// processPeak returns the most bytes that a process has held, or 0 if it has ended.
func processPeak(pid string) int64 {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, _ = fmt.Sscan(figure, &kilobytes)
	return kilobytes << 10
}
