// Package timing holds the record that gen run stores beside each output: what
// the run cost, and what it was made from.
package timing

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
)

// Suffix, added to the name of an output, gives the name of its record.
const Suffix = ".timing.json"

// Version is the format of the records that this program writes. It changes
// only when a field changes its meaning.
const Version = 1

// Where a parser's tags came from.
const (
	GoldTags = "gold" // they were in its input
	OwnTags  = "own"  // it was given only words
)

// A Record describes one parser's run over one corpus.
type Record struct {
	Version   int `json:"version"`
	Sentences int `json:"sentences"`
	Words     int `json:"words"`
	Repeats   int `json:"repeats"`

	Total      Cost  `json:"total"`             // the median over the repeats, start-up included
	StartUp    Cost  `json:"start_up"`          // a command on one short sentence; a built-in parser's training
	PeakMemory int64 `json:"peak_memory_bytes"` // 0 if the system does not tell
	Builtin    bool  `json:"builtin,omitempty"` // the parser is built in, and so waits for nothing
	// Swamped says that Total exceeds StartUp by no more than StartUp varies.
	Swamped bool `json:"swamped,omitempty"`

	Tags      string `json:"tags"`                // GoldTags or OwnTags
	Symbols   int    `json:"symbols,omitempty"`   // the size of a built-in grammar
	Fallbacks int    `json:"fallbacks,omitempty"` // sentences that a built-in parser could not parse whole

	Recipe string `json:"recipe"`          // a digest of the command or settings, and of the data
	Output string `json:"output"`          // the Digest of the output
	NBest  string `json:"nbest,omitempty"` // the Digest of the n-best list, if the run wrote one
}

// A Cost is time in seconds.
type Cost struct {
	Wall float64 `json:"wall_seconds"`
	CPU  float64 `json:"cpu_seconds"` // user and system, over all cores
}

// Seconds returns the time that parsing takes on one core, without start-up.
// That is the CPU time. A command gets its wall time if that is longer, as it is
// for one that waits for a server or a graphics card. It is never 0.
func (r *Record) Seconds() float64 {
	net := r.Total.CPU - r.StartUp.CPU
	if !r.Builtin || net < 2e-6 { // below the tick of the CPU clock
		net = max(net, r.Total.Wall-r.StartUp.Wall)
	}
	if r.Swamped || net <= 0 {
		return r.Total.Wall // start-up hides the parsing, so claim no more than was seen
	}
	return net
}

// Digest identifies a text, whatever its line endings.
func Digest(text []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(text, []byte("\r"), nil))
	return hex.EncodeToString(sum[:16])
}

// Holds reports whether the file at path, unpacked, has the given Digest.
func Holds(path, digest string) bool {
	text, err := format.ReadText(path, path)
	return err == nil && Digest(text) == digest
}

// Read returns the record of the output at path, which messages call name, or
// nil if it has none. The error is a problem.Problem, a warning: the record is
// damaged, or the output has changed since.
func Read(path, name string) (*Record, error) {
	r, err := Load(path, name)
	if r != nil && !Holds(path, r.Output) {
		return nil, warning(name, "the output has changed since it was timed, so its timing is left out",
			"delete this record, or move the output away and use gen run again")
	}
	return r, err
}

// Load is Read without a look at the output itself.
func Load(path, name string) (*Record, error) {
	if _, err := os.Stat(path + Suffix); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := format.ReadText(path+Suffix, name+Suffix)
	if err != nil {
		return nil, problem.From(err).AtMost(problem.Warning)[0]
	}
	var r Record
	err = json.Unmarshal(text, &r)
	const least, most = 1e-9, 1e9 // seconds
	believable := min(r.Total.Wall, r.Seconds()) >= least && max(r.Total.Wall, r.Total.CPU, r.Seconds()) <= most
	switch {
	case r.Version > Version:
		cause := fmt.Sprintf("this timing record has format %d, and this gen reads up to %d", r.Version, Version)
		return nil, warning(name, cause, "update gen")
	case err != nil || r.Version < 1 || r.Sentences < 1 || !believable:
		return nil, warning(name, "this is not a timing record that gen run wrote",
			"delete it and its output, and use gen run again")
	}
	return &r, nil
}

func warning(output, cause, fix string) error {
	return problem.Problem{Severity: problem.Warning, File: output + Suffix, Cause: cause, Fix: fix}
}

// Encode returns the text of the record's file.
func (r Record) Encode() ([]byte, error) {
	r.Version = Version
	text, err := json.MarshalIndent(r, "", "  ")
	return append(text, '\n'), err
}
