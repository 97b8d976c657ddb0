package manifest

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// defaultOutput is where gen run writes for a parser that names no output.
const defaultOutput = "outputs/{parser}/{corpus}.txt"

func (l *loader) readParsers() {
	r := roster{faults: &l.faults, kind: "parser"}
	r.gather(l.root.get("parsers"), l.discoverParsers)
	r.expandGrids()
	l.parsersInDoubt = r.inDoubt
	if len(r.members) == 0 && !r.inDoubt {
		l.fail(l.root.line, "list the outputs under parsers", "the manifest has no parser")
	}
	for _, m := range r.members {
		p := l.parser(m)
		if !slices.ContainsFunc([]string{"output", "reported", "command", "builtin"}, func(key string) bool { return m.get(key) != nil }) && !r.inDoubt {
			l.fail(m.line, r.overrideFix(m.id, "give it output, or published scores under reported"), "the parser %q has no output", m.id)
		}
		l.m.Parsers = append(l.m.Parsers, p)
	}
	l.checkWrites()
	l.warnOfIdleFolders()
}

func (l *loader) parser(m member) Parser {
	p := Parser{ID: m.id, Line: m.line, InGrid: m.setting != nil}
	name := m.get("name").textOr(cmp.Or(m.family, m.id))
	if p.InGrid {
		p.Series = name
		if !slices.ContainsFunc(m.setting, func(p Param) bool { return holds(name, p.Name) }) {
			name += ", " + Setting(m.setting)
		} else {
			p.Series = m.family
		}
	}
	if m.override != nil {
		m.value, name = m.overriddenBy(m.override), m.override.get("name").textOr(name)
	}
	p.Params = l.params(m)
	words := bindParams(p.Params, verbatim).with(parserName, m.id)
	p.Name = words.fill(name)
	p.Description = m.get("description").text()
	p.URL = l.webAddress(m.get("url"), words)
	p.Series = m.get("series").textOr(p.Series)
	p.Track = m.get("track").textOr("")
	p.Unofficial = m.get("official").isFalse()
	if v := m.get("framework"); v.text() != "" {
		ids := idsOf(l.m.Frameworks, func(f Framework) string { return f.ID })
		l.isAmong(ids, l.frameworksInDoubt, "framework", v.text(), v.line)
		p.Framework = v.text()
	}

	paths := bindParams(p.Params, slug).with(parserName, m.id)
	p.Run = l.run(m, words, paths)
	p.Outputs = l.outputs(m, paths)
	p.NBest = l.nbest(m, paths)
	p.Reported, p.Source = l.reported(m), m.get("source").text()
	p.SentencesPerSecond, p.Seconds = m.get("sentences_per_second").float(), l.seconds(m)
	return p
}

// params returns a member's setting in its grid, and then its fixed parameters.
func (l *loader) params(m member) []Param {
	for _, e := range slices.Concat(m.get("grid").all(), m.get("params").all()) {
		if slices.Contains([]string{corpusName, parserName, runName, "input", "output", "nbest", "train"}, e.key) {
			l.fail(e.line, "rename the parameter", "{%s} has a meaning of its own, so it cannot name a parameter", e.key)
		}
	}
	for _, e := range m.get("params").all() {
		if m.get("grid").get(e.key) != nil {
			l.fail(e.line, "remove it from one", "%q is in both params and grid", e.key)
		}
	}
	return slices.Concat(m.setting, paramsOf(m.value))
}

func (l *loader) webAddress(v *value, b bindings) string {
	address := b.fill(strings.TrimSpace(v.text()))
	if u, err := url.Parse(address); address != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https") {
		l.fail(v.line, "start it with https://", "url must be a web address, not %q", address)
	}
	return address
}

func (l *loader) run(m member, words, paths bindings) Run {
	run := Run{
		Builtin: m.get("builtin").text(),
		Train:   l.train(m.get("train"), paths),
		Input:   m.get("input").text(),
		Repeats: m.get("repeats").intOr(0),
		Timeout: time.Duration(m.get("timeout").float() * float64(time.Second)),
	}
	command := m.get("command")
	for _, arg := range command.texts() {
		run.Command = append(run.Command, words.fill(arg))
	}
	switch {
	case command != nil && m.get("builtin") != nil:
		l.fail(command.line, "remove one", "a parser cannot have both command and builtin")
	case strings.ContainsAny(command.text(), " \t"):
		l.fail(command.line, "write it as [program, argument, …]", "command must be a list, since no shell splits it")
	case command.sound() && (len(run.Command) == 0 || run.Command[0] == ""):
		l.fail(command.line, "write it as [program, argument, …]", "command names no program")
	}
	return run
}

// train returns a parser's training files for each corpus. Only gen run needs
// them, so a site builds without them.
func (l *loader) train(v *value, b bindings) map[string][]File {
	if v == nil {
		return nil
	}
	train := map[string][]File{}
	for _, c := range l.m.Corpora {
		b := b.with(corpusName, c.ID)
		for _, path := range v.list() {
			l.knownPlaceholders(path, b)
			matches := l.find(path.text(), b)
			if len(matches) == 0 {
				matches = []match{{File: l.file(path.text(), b)}}
			}
			for _, m := range matches {
				train[c.ID] = append(train[c.ID], m.File)
			}
		}
	}
	return train
}

func (l *loader) outputs(m member, b bindings) map[string][]File {
	output, runnable := m.get("output"), m.get("command") != nil || m.get("builtin") != nil
	if output == nil && !runnable {
		return nil
	}
	output = cmp.Or(output, &value{line: m.line, scalar: defaultOutput})
	paths := l.byCorpus(output, "output")
	runs := l.discoverRuns(paths, b)
	outputs := map[string][]File{}
	for _, corpus := range slices.Sorted(maps.Keys(paths)) {
		v, b := paths[corpus], b.with(corpusName, corpus)
		l.knownPlaceholders(v, b, runName)
		l.checkGridPath(m, v)
		if runnable && (holds(v.text(), runName) || strings.ContainsAny(v.text(), "*?")) {
			l.fail(v.line, "name one file for each corpus; a grid gives several runs", "gen run cannot write to a path with {run}, * or ?")
		}
		if len(runs) == 0 || !holds(v.text(), runName) {
			outputs[corpus] = []File{l.expected(v, b)}
			continue
		}
		for _, run := range runs {
			outputs[corpus] = append(outputs[corpus], l.expected(v, b.with(runName, run)))
		}
	}
	return outputs
}

// checkGridPath makes sure that each setting of a grid has a file of its own.
func (l *loader) checkGridPath(m member, path *value) {
	if holds(path.text(), parserName) || m.override.get("output") != nil {
		return
	}
	for _, e := range m.get("grid").all() {
		if len(e.list()) > 1 && !holds(path.text(), e.key) {
			l.fail(path.line, "put {parser} or {"+e.key+"} in the path", "settings of the grid that differ in %s would share one file", e.key)
		}
	}
}

// nbest returns a parser's lists. Of the parsers that a pattern finds, only some may have any.
func (l *loader) nbest(m member, b bindings) map[string]File {
	var lists map[string]File
	paths := l.byCorpus(m.get("nbest"), "nbest")
	for _, corpus := range slices.Sorted(maps.Keys(paths)) {
		v, b := paths[corpus], b.with(corpusName, corpus)
		l.knownPlaceholders(v, b)
		l.checkGridPath(m, v)
		if file := l.expected(v, b); !m.found || !holds(v.text(), parserName) || isFile(file.Path) {
			if lists == nil {
				lists = map[string]File{}
			}
			lists[corpus] = file
		}
	}
	return lists
}

// checkWrites makes sure that gen run writes no file on behalf of two parsers.
func (l *loader) checkWrites() {
	writers := map[string]Parser{}
	for _, p := range l.m.Parsers {
		if p.Run.Builtin == "" && p.Run.Command == nil {
			continue
		}
		for _, c := range l.m.Corpora {
			if files := p.Outputs[c.ID]; len(files) > 0 {
				if first, taken := writers[files[0].identity()]; taken && first.Line != p.Line {
					l.fail(p.Line, "give each its own output", "the parser on line %d writes to %s too", first.Line, files[0].Name)
					break
				}
				writers[files[0].identity()] = p
			}
		}
	}
}
