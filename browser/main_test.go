package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	scratch  string          // a folder that lasts for the whole run
	chromium context.Context // the one browser
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	if scratch, err = os.MkdirTemp("", "corral-browser"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := command("go", "build", "-o", filepath.Join(scratch, "gen"), "./cmd/gen"); err != nil {
		return err
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		return err
	}
	// No name resolves, so a page that asks for another host is caught without reaching it.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	chromium, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(chromium); err != nil {
		return err
	}
	m.Run()
	return nil
}

// command runs a program in the repository's root.
func command(name string, args ...string) error {
	cmd := exec.Command(name, args...)
	cmd.Dir = ".."
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %v: %w\n%s", name, args, err, out)
	}
	return nil
}

// A report is a study, built both as a site and as a single file.
type report struct{ site, single string }

func build(manifest, name string) (report, error) {
	r := report{filepath.Join(scratch, name, "site"), filepath.Join(scratch, name, "report.html")}
	return r, command(filepath.Join(scratch, "gen"), "build", manifest, "-o", r.site, "--single-file", r.single)
}

var buildExample = sync.OnceValues(func() (report, error) { return build("experiments.yaml", "example") })

// example returns the example study's report, which is built once.
func example(t testing.TB) report {
	t.Helper()
	r, err := buildExample()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// url returns the address of a page, such as "scores", with an anchor or a widget's state if not "".
func (r report) url(single bool, page, fragment string) string {
	address, joint := "file://"+filepath.Join(r.site, page+".html"), "#"
	if single {
		address, joint = "file://"+r.single+"#"+page, "/"
	}
	if fragment == "" {
		return address
	}
	return address + joint + fragment
}

// inBothForms runs a test on the example's site and on its single file. The
// function that it hands over opens a page in a new tab.
func inBothForms(t *testing.T, test func(t *testing.T, visit func(page, fragment string) *tab)) {
	for _, form := range []string{"site", "single"} {
		t.Run(form, func(t *testing.T) {
			test(t, func(page, fragment string) *tab {
				tab := newTab(t)
				tab.open(example(t).url(form == "single", page, fragment))
				return tab
			})
		})
	}
}
