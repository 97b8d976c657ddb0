package run

import (
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tick is Windows's unit of time.
const tick = 100 * time.Nanosecond

// A family is a process and its descendants: a job object, which ends them all when it is closed.
type family struct {
	job windows.Handle
	// The system is given these by address, so they must not lie on a stack, which may move.
	limits  windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	account struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [2]int64
		_            [4]uint32
	}
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateJobObject", err)
	}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// A process that cannot join, as it has ended already, is measured and ended alone.
	f := &family{job: job}
	f.limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&f.limits)), uint32(unsafe.Sizeof(f.limits)))
	_ = cmd.Process.WithHandle(func(h uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(h)) })
	return f, nil
}

// end kills the members that outlive the leader, and returns the CPU time of all
// and the peak memory of the largest.
func (f *family) end(leader *os.ProcessState) (cpu time.Duration, memory int64) {
	defer windows.CloseHandle(f.job)
	limits, account := &f.limits, &f.account
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)), nil)
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(account)), uint32(unsafe.Sizeof(*account)), nil)
	cpu = time.Duration(account.user+account.kernel) * tick
	if leader != nil {
		cpu = max(cpu, leader.UserTime()+leader.SystemTime())
	}
	return cpu, int64(limits.PeakProcessMemoryUsed)
}

// ownCPU returns the CPU time that this process has used.
func ownCPU() time.Duration {
	var created, ended, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &ended, &kernel, &user) // fails only on a bad handle
	ticks := func(t windows.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 + time.Duration(t.LowDateTime)
	}
	return (ticks(kernel) + ticks(user)) * tick
}
