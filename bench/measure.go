//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

// A job is processes that run one after another.
type job struct {
	name     string
	commands [][]string
	scale    float64 // the whole work over the part that the commands do; 0 if they do all
}

func single(name string, args ...string) *job { return &job{name: name, commands: [][]string{args}} }

// A cost is the wall time and peak memory of each run of a job.
type cost struct {
	times []time.Duration
	spent time.Duration
	cpu   time.Duration // of all runs
	peak  int64         // bytes
}

func (c *cost) run(j *job) {
	start := time.Now()
	for _, args := range j.commands {
		var said bytes.Buffer
		command := exec.Command(args[0], args[1:]...)
		command.Stderr = &said
		if err := command.Run(); err != nil && j.name == "" { // a peer may refuse a file
			log.Fatalf("%v: %v\n%s", args, err, &said)
		} else if command.ProcessState == nil {
			log.Fatal(err)
		}
		c.cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		c.peak = max(c.peak, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10)
	}
	took := time.Since(start)
	c.times, c.spent = append(c.times, time.Duration(float64(took)*max(1, j.scale))), c.spent+took
}

// wantsMore says whether to run again: up to 31 times, while that is quick.
func (c *cost) wantsMore(patience time.Duration) bool {
	return len(c.times) < 31 && c.spent < patience || len(c.times) < 3 && c.spent < 4*patience
}

func (c *cost) median() time.Duration { return slices.Sorted(slices.Values(c.times))[len(c.times)/2] }

func duration(d time.Duration) string {
	if d < time.Second {
		return page.Rate.Text(d.Seconds()*1000) + " ms"
	}
	return page.Rate.Text(d.Seconds()) + " s"
}

// shrink gives back this process's spare memory and resets its peak, from which a child's peak starts.
func shrink() {
	debug.FreeOSMemory()
	check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
}

// measure runs gen and its peer, if it has one, in turns.
func (b *bench) measure(patience time.Duration, peer *job, args ...string) (own, other cost) {
	shrink()
	ours := single("", append([]string{b.gen}, args...)...)
	for own.wantsMore(patience) || peer != nil && other.wantsMore(patience) {
		if own.wantsMore(patience) {
			own.run(ours)
		}
		if peer != nil && other.wantsMore(patience) {
			other.run(peer)
		}
	}
	return own, other
}

// row times gen with the given arguments, and prints the result.
func (b *bench) row(work, input string, peer *job, args ...string) {
	if !b.wants(work, input) {
		return
	}
	own, other := b.measure(4*time.Second, peer, args...)
	beside := " | | |"
	if peer != nil {
		beside = fmt.Sprintf(" %s | %s | %s× |", peer.name, duration(other.median()), page.Rate.Text(other.median().Seconds()/own.median().Seconds()))
	}
	fmt.Printf("| `%s` | %s | %s | %s MB |%s\n", work, input, duration(own.median()), numeral.Of(int(own.peak/1e6)), beside)
}
