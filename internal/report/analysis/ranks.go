package analysis

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// A Ranker numbers the official parsers of each track, as they are handed to it
// with the best first. Scores that print alike share a rank. The zero value is ready to use.
type Ranker struct {
	tracks map[string]rankedTrack
}

type rankedTrack struct {
	parsers, rank int
	score         string // of the last parser
}

// Next returns the rank of the next parser, from 1, or 0 if it is unofficial.
func (r *Ranker) Next(p *study.Parser, score float64) int {
	if p.Unofficial {
		return 0
	}
	if r.tracks == nil {
		r.tracks = map[string]rankedTrack{}
	}
	track := r.tracks[p.Track]
	track.parsers++
	printed := page.Score.Text(score)
	if printed != track.score {
		track.rank, track.score = track.parsers, printed
	}
	r.tracks[p.Track] = track
	return track.rank
}

// MayLead reports whether a parser of one rank may have its lead measured over a parser of another, where 0 is
// an unofficial one. A ranked parser's rivals are the ranked ones, so an unofficial entry comes between no two of them.
func MayLead(rank, over int) bool { return over > 0 || rank == 0 }
