package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/timing"
)

// grace is how long a process has to end by itself once it is asked to.
const grace = 2 * time.Second

// A process is a program to run, with all that it starts.
type process struct {
	args          []string
	dir           string
	stdin, stdout string // paths; "" for no input, and for output to the log
	log           tail
}

// usage is what a process took.
type usage struct {
	timing.Cost
	memory int64 // the peak in bytes; 0 if unknown
}

// run returns once the program has ended, or has been ended because ctx is done.
// Whatever it started is ended too.
func (p *process) run(ctx context.Context) (usage, error) {
	cmd := exec.CommandContext(ctx, p.args[0], p.args[1:]...)
	cmd.Dir, cmd.WaitDelay = p.dir, grace
	closeAll, err := p.connect(cmd)
	defer closeAll()
	if err != nil {
		return usage{}, err
	}
	start := time.Now()
	family, err := startFamily(cmd)
	if err != nil {
		return usage{}, p.unstarted(ctx, err)
	}
	err = cmd.Wait()
	wall := time.Since(start)
	cpu, memory := family.end(cmd.ProcessState)
	if ctx.Err() != nil {
		return usage{}, context.Cause(ctx)
	}
	if err != nil {
		return usage{}, fmt.Errorf("the command failed with %w", err)
	}
	return usage{timing.Cost{Wall: wall.Seconds(), CPU: cpu.Seconds()}, memory}, nil
}

// connect gives cmd files for its streams. With those, Wait does not wait for a
// stray child that holds one open.
func (p *process) connect(cmd *exec.Cmd) (closeAll func(), err error) {
	var files []*os.File
	logged := make(chan struct{})
	reader, writer, err := os.Pipe()
	if err != nil {
		return func() {}, err
	}
	go func() {
		defer close(logged)
		defer reader.Close()
		_, _ = io.Copy(&p.log, reader) // the log is a courtesy
	}()
	open := func(path string, flag int) *os.File {
		file, failure := os.OpenFile(path, flag, 0o600)
		files, err = append(files, file), errors.Join(err, failure)
		return file
	}
	cmd.Stdout, cmd.Stderr = writer, writer
	if p.stdout != "" {
		cmd.Stdout = open(p.stdout, os.O_WRONLY|os.O_CREATE)
	}
	if p.stdin != "" {
		cmd.Stdin = open(p.stdin, os.O_RDONLY)
	}
	return func() {
		for _, file := range append(files, writer) {
			file.Close()
		}
		select {
		case <-logged:
		case <-time.After(grace):
		}
	}, err
}

// unstarted explains why the program could not be started.
func (p *process) unstarted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	name := filepath.Base(p.args[0])
	_, beside := os.Stat(filepath.Join(p.dir, name))
	fault := problem.Problem{Cause: fmt.Sprintf("the program %q cannot be started: %v", name, errors.Unwrap(err))}
	switch {
	case errors.Is(err, fs.ErrPermission):
		fault.Fix = "make it executable, or put its interpreter first"
	case name == p.args[0] && beside == nil:
		fault.Fix = "write ./" + name + " for the file beside the manifest"
	case strings.Contains(name, " "):
		fault.Fix = "no shell reads the command, so give it as a list: [program, argument, …]"
	default:
		fault.Fix = "check its path, which is relative to the manifest, and any #! line"
	}
	return fault
}

// A tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	const most = 2000
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, text...)
	t.text = append(t.text[:0], t.text[max(len(t.text)-most, 0):]...)
	return len(text), nil
}

// after returns advice followed by the last lines, indented and without control characters.
func (t *tail) after(advice string) string {
	const most = 10
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := strings.ToValidUTF8(strings.TrimSpace(string(t.text)), "")
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return advice
	}
	if advice != "" {
		advice += "; "
	}
	advice += "its standard error ends:"
	for _, line := range lines[max(len(lines)-most, 0):] {
		advice += "\n    " + strings.Map(printable, line)
	}
	return advice
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
