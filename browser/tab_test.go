package browser

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var patience = flag.Duration("patience", 2*time.Minute, "how long one step may take on a busy machine")

// A tab fails its test on any console error and any request to another host.
type tab struct {
	t      testing.TB
	ctx    context.Context
	mutex  sync.Mutex
	faults []string
	server string // the address of the test's own server, which may be asked for files that are gone
}

func newTab(t testing.TB) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	b := &tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, fault := range b.faults {
			t.Error(fault)
		}
	})
	if err := chromedp.Listen(ctx, b.watch); err != nil {
		t.Fatal(err)
	}
	call(b, network.Enable, network.EnableParams{})
	b.do(chromedp.EmulateViewport(1280, 900))
	return b
}

func (b *tab) watch(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	served := func(url string) bool { return b.server != "" && strings.HasPrefix(url, b.server+"/") }
	var fault string
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		scheme, _, _ := strings.Cut(event.Request.URL, ":")
		if !slices.Contains([]string{"file", "data", "blob"}, scheme) && !served(event.Request.URL) {
			fault = "outside request: " + event.Request.URL
		}
	case *runtime.EventExceptionThrown:
		fault = "exception: " + (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" && len(event.Args) > 0 && b.server == "" {
			fault = fmt.Sprintf("console error: %s%s", event.Args[0].Description, event.Args[0].Value)
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" && !served(event.Entry.URL) {
			fault = "browser error: " + event.Entry.Text + " " + event.Entry.URL
		}
	}
	if fault != "" {
		b.faults = append(b.faults, fault)
	}
}

// result runs an action, which must succeed.
func result[T any](b *tab, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return value
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	result(b, "acting", chromedp.Steps(steps...))
}

// call sends a command of the DevTools protocol.
func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

// open loads an address afresh.
func (b *tab) open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	eval[chromedp.Void](b, "window.Corral?.ready")
}

// eval returns the value of JavaScript, once it has settled if it is a promise.
func eval[T any](b *tab, script string) T {
	b.t.Helper()
	return result(b, script[:min(len(script), 200)], chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// until waits for a JavaScript expression to be true, even across a change of page.
func (b *tab) until(condition string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(20 * time.Millisecond)
	}
	b.t.Fatalf("gave up waiting for %s (last error: %v)", condition, last)
}

// click clicks the first match of a CSS selector with the mouse.
func (b *tab) click(selector string) {
	b.t.Helper()
	result(b, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// fill sets an input or a select as a reader would.
func (b *tab) fill(selector, value string) {
	b.t.Helper()
	eval[chromedp.Void](b, fmt.Sprintf(`{
		const control = document.querySelector(%q);
		control.value = %q;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
	}`, selector, value))
}

// texts returns the text of each match of a CSS selector that is shown.
func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, fmt.Sprintf(
		`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim())`, selector))
}
