// Package factor breaks dependency parses down: by the factors of McDonald and
// Nivre (2007), by relation and tag, and by kind of error.
package factor

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Factor is a number that each arc has.
type Factor int

const (
	SentenceLength  Factor = iota // in words, punctuation included
	ArcLength                     // the distance to the head; an arc from the root has none
	Depth                         // the number of arcs from the root down to the dependent
	Siblings                      // the other dependents of the head
	NonProjectivity               // the subtrees between head and dependent that do not descend from the head
	Factors                       // how many there are
)

// Buckets are the ranges in which each factor is counted.
var Buckets = [Factors]compare.Buckets{
	SentenceLength:  compare.SentenceLengths,
	ArcLength:       {1, 2, 3, 4, 5, 6, 8, 11, 16},
	Depth:           {1, 2, 3, 4, 5, 6, 7, 8},
	Siblings:        {0, 1, 2, 3, 4, 5, 6, 7},
	NonProjectivity: {0, 1, 2},
}

const (
	mostBuckets = 10
	// NoBucket is the bucket of an arc that lacks a factor.
	NoBucket = mostBuckets - 1
)

// A Place is the bucket of one arc in each factor.
type Place [Factors]uint8

// StrayPlace returns the place of an arc into a word that the gold lacks, in a sentence of the given length.
func StrayPlace(length int) Place {
	return Place{uint8(Buckets[SentenceLength].Of(length)), NoBucket, NoBucket, NoBucket, NoBucket}
}

// A shape measures the arcs of one sentence at a time, and reuses its memory.
type shape struct {
	bucketOf   [Factors][64]uint8 // for the small numbers; larger ones fall with the last
	heads      []int32            // by word number, as are the next two
	depths     []int32            // 0 until known
	dependents []int32
}

func newShape() *shape {
	s := new(shape)
	for f := range Factors {
		for n := range s.bucketOf[f] {
			s.bucketOf[f][n] = uint8(Buckets[f].Of(n))
		}
	}
	return s
}

func (s *shape) bucket(f Factor, n int32) uint8 { return s.bucketOf[f][min(n, 63)] }

// measure appends the place of each word's arc. A word without a head has only a sentence length,
// and the words of a sentence that is no tree have no depth and no degree of non-projectivity.
func (s *shape) measure(places []Place, words []tree.Word, isTree bool) []Place {
	n := len(words) + 1
	s.heads, s.depths, s.dependents = scratch.Zeroed(s.heads, n), scratch.Zeroed(s.depths, n), scratch.Zeroed(s.dependents, n)
	for i := range words {
		s.heads[i+1] = words[i].Head
		if words[i].Head >= 0 {
			s.dependents[words[i].Head]++
		}
	}
	length := s.bucket(SentenceLength, int32(len(words)))
	for word := int32(1); int(word) < n; word++ {
		p, head := Place{length, NoBucket, NoBucket, NoBucket, NoBucket}, s.heads[word]
		if head >= 0 {
			p[Siblings] = s.bucket(Siblings, s.dependents[head]-1)
		}
		if head >= 0 && isTree {
			p[Depth], p[NonProjectivity] = s.bucket(Depth, s.depth(word)), 0
		}
		if head > 0 {
			distance := max(head-word, word-head)
			p[ArcLength] = s.bucket(ArcLength, distance)
			if distance > 1 && isTree {
				p[NonProjectivity] = s.degree(head, word)
			}
		}
		places = append(places, p)
	}
	return places
}

// depth takes a word whose head is unknown for a root.
func (s *shape) depth(word int32) int32 {
	if s.depths[word] == 0 && word > 0 {
		s.depths[word] = 1 // which also ends a cycle
		if head := s.heads[word]; head > 0 {
			s.depths[word] = s.depth(head) + 1
		}
	}
	return s.depths[word]
}

// degree counts, up to 2, the words inside an arc that hang from outside it and do not descend from its head.
func (s *shape) degree(head, dependent int32) (degree uint8) {
	low, high := min(head, dependent), max(head, dependent)
	for _, above := range s.heads[low+1 : high] {
		if uint32(above-low) <= uint32(high-low) || above < 0 {
			continue
		}
		for steps := s.depth(above) - s.depth(head); steps > 0 && above > 0; steps-- {
			above = s.heads[above]
		}
		if above != head {
			degree++
			if degree == 2 {
				break
			}
		}
	}
	return degree
}
