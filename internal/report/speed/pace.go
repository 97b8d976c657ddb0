package speed

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/timing"
)

// A Pace is what running a parser costs. Zero is "not known" in every field.
type Pace struct {
	rate     float64 // sentences per second
	measured bool    // by gen run, not given in the manifest
	swamped  bool    // start-up could not be told from parsing, so the rate is a lower bound
	corpora  int     // how many the rate rests on
	startUp  float64 // seconds; the mean over corpora
	memory   int64   // bytes; the peak over corpora
	tags     string  // timing.GoldTags or timing.OwnTags
	Symbols  float64 // the size of its grammar; the mean over corpora
}

// PaceOf sums the records beside a parser's outputs. A speed in the manifest overrides theirs.
func PaceOf(s *study.Results, p *study.Parser) Pace {
	var total Pace
	var sentences, seconds float64
	records := timingRecords(s, p)
	for _, r := range records {
		sentences, seconds = sentences+float64(r.Sentences), seconds+r.Seconds()
		total.startUp += r.StartUp.Wall / float64(len(records))
		total.Symbols += float64(r.Symbols) / float64(len(records))
		total.memory, total.tags = max(total.memory, r.PeakMemory), r.Tags
	}
	switch {
	case p.SentencesPerSecond > 0:
		total.rate = p.SentencesPerSecond
	case len(p.Seconds) > 0:
		sentences, seconds = 0, 0
		for _, c := range s.Corpora {
			if time, given := p.Seconds[c.ID]; given {
				sentences += float64(cmp.Or(c.Size(p.Kind).Sentences, c.LargestSize().Sentences))
				seconds += time
			}
		}
		total.rate, total.corpora = sentences/seconds, len(p.Seconds)
	case len(records) > 0:
		total.rate, total.corpora, total.measured = sentences/seconds, len(records), true
		total.swamped = slices.ContainsFunc(records, func(r *timing.Record) bool { return r.Swamped })
	}
	return total
}

// timingRecords returns the records of the outputs that could be scored, one for each corpus at most.
func timingRecords(s *study.Results, p *study.Parser) []*timing.Record {
	var records []*timing.Record
	for _, c := range s.Corpora {
		runs := p.On(c).Runs
		if i := slices.IndexFunc(runs, func(run study.Run) bool { return run.Timing != nil }); i >= 0 {
			records = append(records, runs[i].Timing)
		}
	}
	return records
}
