package process

import (
	"fmt"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// group is a program and its descendants: a job object.
type group struct{ job, program windows.Handle }

// start holds the program suspended until it is in the job, so that no child of it is missed.
func start(cmd *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	g := group{job: job}
	// The job then also ends if we do.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED}
		err = cmd.Start()
	}
	if err != nil {
		g.release()
		return group{}, err
	}
	if err := g.admit(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		g.release()
		return group{}, err
	}
	return g, nil
}

// admit puts a suspended program into the job, and lets it run.
func (g *group) admit(pid int) (err error) {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_LIMITED_INFORMATION
	g.program, err = windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return err
	}
	// Where a job that we are in forbids another, the program alone is ended and measured.
	_ = windows.AssignProcessToJobObject(g.job, g.program)
	status, _, _ := resumeProcess.Call(uintptr(g.program))
	if status != 0 {
		return fmt.Errorf("resuming it: %w", windows.NTStatus(status))
	}
	return nil
}

func (g group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

func (g group) release() {
	_ = windows.CloseHandle(g.job)
	if g.program != 0 {
		_ = windows.CloseHandle(g.program)
	}
}
