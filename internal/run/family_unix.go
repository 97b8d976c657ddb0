//go:build unix

package run

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// A family is a process and its descendants: a process group.
type family struct {
	leader       int
	seen         int64 // the largest peak of memory that /proc has shown for a member
	stopWatching func()
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f := &family{leader: cmd.Process.Pid}
	f.stopWatching = watch(func() { f.seen = max(f.seen, peakBelow(fmt.Sprint(f.leader))) })
	return f, nil
}

// end kills the members that outlive the leader, and returns the CPU time of the
// leader and those that it waited for, and the peak memory of the largest.
func (f *family) end(leader *os.ProcessState) (cpu time.Duration, memory int64) {
	f.stopWatching()
	_ = syscall.Kill(-f.leader, syscall.SIGKILL) // fails if none is left
	if leader == nil {
		return 0, 0
	}
	cpu, memory = leader.UserTime()+leader.SystemTime(), int64(leader.SysUsage().(*syscall.Rusage).Maxrss)
	switch {
	case runtime.GOOS == "darwin": // which counts in bytes
		return cpu, memory
	case runtime.GOOS == "linux" && memory <= int64(ownUsage().Maxrss):
		return cpu, f.seen // a child starts with its parent's peak, so this one says nothing
	}
	return cpu, memory << 10
}

// peakBelow returns the largest peak of resident memory among a running process
// and its descendants, or 0 on a system without Linux's /proc.
func peakBelow(pid string) (peak int64) {
	status, _ := os.ReadFile(filepath.Join("/proc", pid, "status"))
	if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
		_, _ = fmt.Sscan(rest, &peak)
		peak <<= 10
	}
	children, _ := os.ReadFile(filepath.Join("/proc", pid, "task", pid, "children"))
	for child := range strings.FieldsSeq(string(children)) {
		peak = max(peak, peakBelow(child))
	}
	return peak
}

func ownUsage() (usage syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return usage
}

// ownCPU returns the CPU time that this process has used.
func ownCPU() time.Duration {
	usage := ownUsage()
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
