package repair

// The presets of label sets.
const (
	Penn    = "penn"
	Chinese = "chinese"
	Generic = "generic" // no sets: a move is named by what moved
)

// A preset holds the label sets of one treebank. Its lists are parted by spaces,
// and a word's label is its tag.
type preset struct {
	phrases string            // a gold treebank fits the preset if nearly all its phrases are among these
	sets    map[string]string // by the set's name
}

// presets returns the presets by name.
func presets() map[string]preset {
	return map[string]preset{
		Penn: {
			phrases: "ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP RRC S SBAR SBARQ SINV SQ UCP VP " +
				"WHADJP WHADVP WHNP WHPP X JJP EDITED",
			sets: map[string]string{
				"conjunction":     "CC",
				"pp":              "PP",
				"np":              "NP",
				"vp":              "VP",
				"clause":          "S SINV SBAR",
				"modifier":        "RB ADVP ADJP",
				"nominal":         "NP WHNP QP",
				"unlike":          "UCP",
				"np_parent":       "NP WHNP",
				"word_like":       "NML WHADVP",
				"modifier_phrase": "ADVP ADJP WHADVP WHADJP",
				"modifier_child":  "ADVP ADJP",
			},
		},
		Chinese: {
			phrases: "ADJP ADVP CLP CP DNP DP DVP FLR FRAG INTJ IP LCP LST NP PP PRN QP UCP VCD VCP VNV VP VPT VRD VSB",
			sets: map[string]string{
				"conjunction":     "CC",
				"pp":              "PP LCP",
				"np":              "NP",
				"vp":              "VP VCD VCP VNV VPT VRD VSB",
				"clause":          "IP CP",
				"modifier":        "AD JJ ADVP ADJP DNP DVP",
				"nominal":         "NP QP DP CLP",
				"unlike":          "UCP",
				"np_parent":       "NP",
				"word_like":       "CLP",
				"modifier_phrase": "ADVP ADJP DNP DVP",
				"modifier_child":  "ADVP ADJP DNP DVP",
			},
		},
		Generic: {},
	}
}
