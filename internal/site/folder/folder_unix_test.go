//go:build unix

package folder

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A limit on the size of files makes a write fail part-way, as a full disk does.
func TestAFullDiskLeavesTheLastSite(t *testing.T) {
	dir := built(t)
	var before syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: before.Max}))
	large := strings.Repeat("x", 2<<20)
	site := Replace(dir, nil, filling(files{"index.html": "2", "data/a.tsv": large}))
	single := ReplaceFile(filepath.Join(dir, "index.html"), nil, []byte(large), func([]byte) bool { return true })
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before))
	for _, err := range []error{site, single} {
		if err == nil || !strings.Contains(err.Error(), "cannot be written: file too large; nothing was changed") {
			t.Errorf("got %v", err)
		}
	}
	expect(t, dir, first)
}

func TestAnInterruptLeavesTheLastSiteAndNoTrace(t *testing.T) {
	dir := built(t)
	err := Replace(dir, nil, func(put Put) error {
		must(t, syscall.Kill(os.Getpid(), syscall.SIGINT))
		for {
			if err := put("index.html", []byte("2")); err != nil {
				return err
			}
			time.Sleep(time.Millisecond)
		}
	})
	if err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v", err)
	}
	expect(t, dir, first)
}
