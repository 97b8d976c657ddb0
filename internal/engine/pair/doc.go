// Package pair compares any two parsers of a study. It is the Compare page.
//
// A site stores no comparison, as their number is the square of the number of parsers.
// It stores a [Catalog] of what can be compared and, for each parser, its [Results]:
// its scores, its counts on each sentence, and which mistakes it makes. None of that
// holds a word. A hidden corpus is compared like any other, but its sentences stand in no order.
//
// A [Comparison] takes the results of two parsers, runs the study's own bootstrap on
// them, and makes the page's tables. The build does so for the best two. For any
// other choice, package pairwidget does so in the reader's browser, as WebAssembly.
package pair
