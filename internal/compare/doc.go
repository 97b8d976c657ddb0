// Package compare holds the ideas that all scoring shares.
//
// A parser's output is compared with the gold one sentence at a time. For each
// [Metric], a sentence gives three numbers, its [Counts]. The counts of all
// sentences make a [Table], and every score is a sum over part of a table: over a
// whole corpus, over a [Slice] such as the short sentences, or over a resample
// of the bootstrap. So the trees themselves are needed only once.
//
// The packages below this one do no I/O and know no manifest, which lets the
// same code run in a page as WebAssembly:
//
//   - structure says what a kind of syntactic structure must provide, and
//     constituency and dependency provide it. catalog lists them.
//   - view turns a lined-up output into another structure, such as trees into
//     Stanford Dependencies, which is then scored in the ordinary way.
//   - align, attach, bracket and evalb line sentences up and match their parts.
//   - Each of the others is the method of one analysis.
package compare
