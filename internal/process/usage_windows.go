package process

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32                  = windows.NewLazySystemDLL("kernel32.dll")
	getProcessMemoryInfo      = kernel32.NewProc("K32GetProcessMemoryInfo")
	queryInformationJobObject = kernel32.NewProc("QueryInformationJobObject")
)

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Its times are in units of 100 ns.
type jobAccounting struct {
	userTime, kernelTime int64
	_                    [2]int64
	_                    [4]uint32
}

// jobProcesses is JOBOBJECT_BASIC_PROCESS_ID_LIST.
type jobProcesses struct {
	_, listed uint32
	ids       [64]uintptr
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_, _           uint32
	peakWorkingSet uintptr
	_              [7]uintptr
}

// sampleMemory returns the largest peak working set among the living processes.
// The job's own peak would not do: it counts memory that a JVM commits and never touches.
func (g group) sampleMemory() int64 {
	list := queryJob[jobProcesses](g.job, windows.JobObjectBasicProcessIdList)
	var peak int64
	for _, id := range list.ids[:list.listed] {
		process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
		if err == nil {
			peak = max(peak, peakWorkingSet(process))
			_ = windows.CloseHandle(process)
		}
	}
	return peak
}

// usage returns the CPU time of the whole job, and the peak memory of the program itself.
func (g group) usage(state *os.ProcessState) (cpu time.Duration, memory int64) {
	account := queryJob[jobAccounting](g.job, windows.JobObjectBasicAccountingInformation)
	jobTime := time.Duration(account.userTime+account.kernelTime) * 100
	// Wine keeps no times for a job.
	return max(jobTime, state.UserTime()+state.SystemTime()), peakWorkingSet(g.program)
}

// queryJob returns one class of facts about a job, or zeros if the system refuses.
func queryJob[T any](job windows.Handle, class int32) *T {
	facts := new(T)
	_, _, _ = queryInformationJobObject.Call(uintptr(job), uintptr(class), uintptr(unsafe.Pointer(facts)), unsafe.Sizeof(*facts), 0)
	return facts
}

// peakWorkingSet returns 0 if the system refuses.
func peakWorkingSet(process windows.Handle) int64 {
	var counters memoryCounters
	_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return int64(counters.peakWorkingSet)
}
