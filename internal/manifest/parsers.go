package manifest

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/spell"
)

// defaultOutput is where gen run writes for a parser that names no output.
const defaultOutput = "outputs/{parser}/{corpus}.txt"

// A parserEntry is an item of parsers as it is written.
type parserEntry struct {
	Parser
	Run
	Output   pathByCorpus      `doc:"The parses: a path with {corpus}, {parser} and {run}, or a path for each corpus id."`
	NBest    pathByCorpus      `doc:"The n-best lists that the output was chosen from." key:"nbest"`
	Train    []path            `doc:"For gen run: the treebank that a builtin learns from."`
	Params   mapping[string]   `doc:"The settings of this member of a series. Each fills in {NAME} in paths and commands."`
	Grid     mapping[[]string] `doc:"Maps a parameter to its values. The entry stands for a parser for each combination."`
	Official bool              `doc:"false shows the parser without a rank."`
	Reported mapping[numbers]  `doc:"Published scores in place of an output, by corpus id and metric." range:"0 100"`
	Seconds  numbers           `doc:"Maps a corpus id to the time that parsing it took." range:"1e-9 1e9"`

	setting []Param // in a grid
}

// numbers are one number, or several by name.
type numbers = either[float64, mapping[float64]]

func (e *parserEntry) id() *string    { return &e.ID }
func (e *parserEntry) sources() []any { return []any{&e.Output, &e.Command, &e.Builtin, &e.Reported} }

func (e *parserEntry) params() []Param {
	params := slices.Clone(e.setting)
	for _, p := range e.Params {
		params = append(params, Param{p.Key, p.Value})
	}
	return params
}

func (l *loader) readParsers() {
	entries := l.expandGrids(gather(l, &l.parsers, &l.doc.Parsers, l.discoverParsers))
	if len(entries) == 0 && !l.parsers.inDoubt {
		l.fail(l.at(&l.doc).line, "list the outputs under parsers", "the manifest has no parser")
	}
	for _, e := range entries {
		l.m.Parsers = append(l.m.Parsers, l.parser(e))
	}
	l.checkGoldID()
	l.warnOfIdleFolders()
}

func (l *loader) parser(e *parserEntry) Parser {
	p := e.Parser
	p.Line, p.Params, p.InGrid = l.at(e).line, e.params(), e.setting != nil
	p.Unofficial = l.at(&e.Official).given() && !e.Official
	l.needsSource(&l.parsers, p.ID, p.Line, e.sources(), "output", "give it output, or published scores under reported")
	l.checkParams(e)
	if l.at(&e.Columns).sound() && format.CheckColumns(p.Columns) != nil {
		l.fail(l.at(&e.Columns).line, "list their CoNLL-U names in order, as in [id, form, upos, head, deprel]",
			"%v", format.CheckColumns(p.Columns))
	}
	l.notBoth(&e.Command, &e.Builtin, "remove one")
	l.notBoth(&e.Seconds, &e.SentencesPerSecond, "remove one")
	for _, source := range []any{&e.Output, &e.Command, &e.Builtin} {
		l.notBoth(&e.Reported, source, "list the published scores as a parser of their own")
	}

	inText, inPaths := bindings{parserName: p.ID}, pathBindings(p.Params).with(parserName, p.ID)
	for _, param := range p.Params {
		inText[param.Name] = param.Value
	}
	p.Name, p.URL = inText.fill(cmp.Or(p.Name, p.ID)), inText.fill(p.URL)
	address, err := url.Parse(p.URL)
	if p.URL != "" && (err != nil || address.Scheme != "http" && address.Scheme != "https") {
		l.fail(l.at(&e.URL).line, "start it with https://", "url must be a web address, not %q", p.URL)
	}
	p.Run = e.Run
	p.Run.Command, p.Run.Train = l.command(e, inText), l.train(e, inPaths)
	p.Outputs, p.NBest = l.outputs(e, inPaths), l.nbest(e, inPaths)
	for _, runs := range p.Outputs {
		p.HasRuns = p.HasRuns || len(runs) > 1
	}
	p.Reported, p.Seconds = l.reported(e), l.seconds(e)
	return p
}

func (l *loader) notBoth(field, other any, fix string) {
	first, second := l.at(field), l.at(other)
	if first.given() && second.given() {
		l.fail(first.line, fix, "a parser cannot have both %s and %s", first.key, second.key)
	}
}

// checkGoldID refuses a parser called gold where results.tsv gives that name to a converter's own scores.
func (l *loader) checkGoldID() {
	hasCeiling := func(c Corpus) bool { return c.Scheme == "stanford" && c.Trees != nil && c.Dependencies != nil }
	converts := len(l.m.Frameworks) > 0 && !l.m.Analyses.Off["frameworks"] ||
		slices.ContainsFunc(l.m.Corpora, hasCeiling) && !l.m.Analyses.Off["stanford"]
	if converts && l.parsers.has("gold") {
		l.fail(l.m.Parsers[l.parsers.index["gold"]].Line,
			"give it another id, or rename the folder that a pattern finds; its name may stay",
			`the id "gold" is taken in this study, for the scores of the converted gold trees`)
	}
}

func (l *loader) command(e *parserEntry, b bindings) []string {
	var command []string
	for _, argument := range e.Command {
		command = append(command, b.fill(argument))
	}
	const fix = "write it as [program, argument, …]"
	at := l.at(&e.Command)
	switch {
	case !at.sound():
	case len(command) == 0 || command[0] == "":
		l.fail(at.line, fix, "command names no program")
	case at.node.Kind == yaml.ScalarNode && strings.ContainsAny(e.Command[0], " \t"):
		l.fail(at.line, fix, "command must be a list, since no shell splits it")
	}
	return command
}

// train returns a parser's training files for each corpus. Only gen run needs them, so a site builds without them.
func (l *loader) train(e *parserEntry, b bindings) map[string][]File {
	if e.Train == nil {
		return nil
	}
	train := map[string][]File{}
	for _, corpus := range l.corpora.ids {
		b := b.with(corpusName, corpus)
		for _, p := range e.Train {
			l.knownPlaceholders(p, b)
			found := l.findFiles(p.text, b)
			if len(found) == 0 {
				found = []File{l.file(p.text, b)}
			}
			train[corpus] = append(train[corpus], found...)
		}
	}
	return train
}

func (l *loader) outputs(e *parserEntry, b bindings) map[string][]File {
	runnable := l.at(&e.Command).given() || l.at(&e.Builtin).given()
	if !l.at(&e.Output).given() {
		if !runnable {
			return nil
		}
		e.Output.One = path{defaultOutput, l.at(e).line}
	}
	paths := l.byCorpus(&e.Output)
	runs := l.discoverRuns(paths, b)
	outputs := map[string][]File{}
	for _, p := range paths {
		b := b.with(corpusName, p.corpus)
		l.knownPlaceholders(p.path, b, runName)
		l.checkGridPath(e, p.path)
		if runnable && (holds(p.text, runName) || strings.ContainsAny(p.text, "*?")) {
			l.fail(p.line, "name one file for each corpus; a grid gives several runs",
				"gen run cannot write to a path with {run}, * or ?")
		}
		if len(runs) == 0 || !holds(p.text, runName) {
			outputs[p.corpus] = []File{l.expected(p.path, b)}
			continue
		}
		for _, run := range runs {
			outputs[p.corpus] = append(outputs[p.corpus], l.expected(p.path, b.with(runName, run)))
		}
	}
	return outputs
}

// nbest returns a parser's lists. Of the parsers that a pattern finds, only some may have any.
func (l *loader) nbest(e *parserEntry, b bindings) map[string]File {
	lists := map[string]File{}
	for _, p := range l.byCorpus(&e.NBest) {
		b := b.with(corpusName, p.corpus)
		l.knownPlaceholders(p.path, b)
		l.checkGridPath(e, p.path)
		file := l.expected(p.path, b)
		isOptional := l.parsers.found[e.ID] && e.setting == nil && holds(p.text, parserName)
		if !isOptional || isFile(file.Path) {
			lists[p.corpus] = file
		}
	}
	if len(lists) == 0 {
		return nil
	}
	return lists
}

// reported returns a parser's published scores. In full they are given by corpus and metric. A study of one corpus
// may leave out the corpus, and a corpus with one kind of gold may leave out the metric that ranks.
func (l *loader) reported(e *parserEntry) map[string]map[string]float64 {
	at := l.at(&e.Reported)
	if !at.sound() {
		return nil
	}
	if len(e.Reported) == 0 {
		l.fail(at.line, "write it as {CORPUS: {METRIC: SCORE}}", "reported holds no score")
	}
	scores := map[string]map[string]float64{}
	set := func(corpus, written string, score float64, line int) {
		metric := spelling(written, l.names.Metrics)
		if metric == "" {
			l.fail(line, spell.Fix(written, l.names.Metrics), "there is no metric %q", written)
		} else if 0 < score && score < 1 {
			l.warn(line, "write a percentage, such as 91.4 for 0.914",
				"the reported %s of %v is read as under 1%%", metric, score)
		}
		if scores[corpus] == nil {
			scores[corpus] = map[string]float64{}
		}
		scores[corpus][metric] = score
	}
	for _, item := range e.Reported {
		isBare := item.Value.Many == nil
		switch {
		case isBare && len(l.m.Corpora) == 1 && !l.corpora.has(item.Key) && spelling(item.Key, l.names.Metrics) != "":
			set(l.m.Corpora[0].ID, item.Key, item.Value.One, item.Line)
		case !l.require(&l.corpora, item.Key, item.Line):
		case isBare:
			set(item.Key, l.rankingMetric(item.Key, item.Value.One, item.Line), item.Value.One, item.Line)
		default:
			for _, score := range item.Value.Many {
				set(item.Key, score.Key, score.Value, score.Line)
			}
		}
	}
	return scores
}

// rankingMetric returns the metric that a bare score for a corpus stands for.
func (l *loader) rankingMetric(corpus string, score float64, line int) string {
	c := l.m.Corpora[l.corpora.index[corpus]]
	structure, metric := "trees", "F1"
	if c.Trees == nil {
		structure, metric = "dependencies", "LAS"
	} else if c.Dependencies != nil || l.m.Scoring.Preset == "unlabelled" {
		l.fail(line, fmt.Sprintf("name it, as in {F1: %v}", score),
			"it is not clear which metric the score for %q is", c.ID)
	}
	for _, name := range l.m.Scoring.RankBy {
		if l.names.Structure[name] == structure {
			metric = name
		}
	}
	return metric
}

// seconds returns a parser's times by corpus. A study of one corpus may give a bare number.
func (l *loader) seconds(e *parserEntry) map[string]float64 {
	at := l.at(&e.Seconds)
	if !at.sound() {
		return nil
	}
	seconds := map[string]float64{}
	for _, item := range e.Seconds.Many {
		if l.require(&l.corpora, item.Key, item.Line) {
			seconds[item.Key] = item.Value
		}
	}
	switch {
	case e.Seconds.Many != nil:
	case len(l.m.Corpora) == 1:
		seconds[l.m.Corpora[0].ID] = e.Seconds.One
	case !l.corpora.inDoubt:
		l.fail(at.line, "map each corpus id to its time",
			"seconds gives one time, but there are %d corpora", len(l.m.Corpora))
	}
	return seconds
}
