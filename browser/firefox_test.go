package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// firefoxSettings let Firefox choose its own port, and keep it from asking any host for anything.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`

// A firefox is a headless Firefox, driven by its own protocol, Marionette: each
// message is its length, a colon and a JSON array.
type firefox struct {
	t      *testing.T
	writer io.Writer
	reader *bufio.Reader
	lastID int
}

// newFirefox starts a browser that lasts as long as the test.
func newFirefox(t *testing.T) *firefox {
	t.Helper()
	profile, err := os.MkdirTemp(scratch, "firefox")
	if err == nil {
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644)
	}
	cmd := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // It may have ended by itself.
		_ = cmd.Wait()
	})

	var port []byte
	for deadline := time.Now().Add(*patience); len(port) == 0 && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	if len(port) == 0 {
		t.Fatal("Firefox did not start")
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { connection.Close() })
	f := &firefox{t: t, writer: connection, reader: bufio.NewReader(connection)}
	f.receive() // its greeting
	f.send("WebDriver:NewSession", struct{}{})
	f.send("WebDriver:SetTimeouts", map[string]int64{"script": patience.Milliseconds()})
	return f
}

func (f *firefox) receive() []byte {
	f.t.Helper()
	prefix, err := f.reader.ReadString(':')
	length, _ := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
	message := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(f.reader, message)
	}
	if err != nil {
		f.t.Fatal(err)
	}
	return message
}

// send runs a command, which must succeed, and returns its result.
func (f *firefox) send(command string, parameters any) json.RawMessage {
	f.t.Helper()
	f.lastID++
	request, _ := json.Marshal([]any{0, f.lastID, command, parameters}) // All parameters are plain data.
	fmt.Fprintf(f.writer, "%d:%s", len(request), request)
	var reply [4]json.RawMessage // the type, the id, the error and the result
	err := json.Unmarshal(f.receive(), &reply)
	if err != nil || string(reply[2]) != "null" {
		f.t.Fatalf("%s %v: %v %s", command, parameters, err, reply[2])
	}
	return reply[3]
}

func (f *firefox) open(url string) {
	f.t.Helper()
	f.send("WebDriver:Navigate", map[string]string{"url": "about:blank"})
	f.send("WebDriver:Navigate", map[string]string{"url": url})
}

// text returns the value of a JavaScript expression as a string, once it has settled if it is a promise.
func (f *firefox) text(expression string) string {
	f.t.Helper()
	script := "return Promise.resolve(" + expression + ").then(String);"
	var result struct{ Value string }
	err := json.Unmarshal(f.send("WebDriver:ExecuteScript", map[string]any{"script": script, "args": []int{}}), &result)
	if err != nil {
		f.t.Fatal(err)
	}
	return result.Value
}
