package site

import "github.com/corral/corral/internal/page"

// noChart draws nothing, until package chart does.
type noChart struct{}

var chart noChart

func (noChart) Options(*page.Figure, func(page.Link) string) ([]byte, error) { return nil, nil }
func (noChart) Inline(*page.Figure) []byte                                   { return nil }
func (noChart) SVG(*page.Figure) []byte                                      { return nil }
func (noChart) PDF(*page.Figure) ([]byte, error)                             { return nil, nil }
