package analysis

import (
	"github.com/corral/corral/internal/page"
)

// The sources that several analyses cite.
var (
	Cer = page.Citation{
		Key: "cer2010parsing", Year: 2010, Title: "Parsing to Stanford Dependencies: Trade-offs between Speed and Accuracy",
		Venue:   "Proceedings of the Seventh International Conference on Language Resources and Evaluation",
		Authors: []string{"Cer, Daniel", "de Marneffe, Marie-Catherine", "Jurafsky, Daniel", "Manning, Christopher D."},
	}
	MatsuzakiTsujii = page.Citation{
		Key: "matsuzaki2008comparative", Year: 2008, Authors: []string{"Matsuzaki, Takuya", "Tsujii, Jun'ichi"},
		Title: "Comparative Parser Performance Analysis across Grammar Frameworks through Automatic Tree Conversion using Synchronous Grammars",
		Venue: "Proceedings of the 22nd International Conference on Computational Linguistics",
	}
)
