# The label sets that name repair steps. A word's label is its tag. A gold
# treebank fits a preset if nearly all its phrases are among the preset's.
penn:
  phrases: ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP RRC S SBAR SBARQ SINV SQ UCP VP WHADJP WHADVP WHNP WHPP X JJP EDITED
  sets:
    conjunction: CC
    pp: PP
    np: NP
    vp: VP
    clause: S SINV SBAR
    modifier: RB ADVP ADJP
    nominal: NP WHNP QP
    unlike: UCP
    np_parent: NP WHNP
    word_like: NML WHADVP
    modifier_phrase: ADVP ADJP WHADVP WHADJP
    modifier_child: ADVP ADJP
chinese:
  phrases: ADJP ADVP CLP CP DNP DP DVP FLR FRAG INTJ IP LCP LST NP PP PRN QP UCP VCD VCP VNV VP VPT VRD VSB
  sets:
    conjunction: CC
    pp: PP LCP
    np: NP
    vp: VP VCD VCP VNV VPT VRD VSB
    clause: IP CP
    modifier: AD JJ ADVP ADJP DNP DVP
    nominal: NP QP DP CLP
    unlike: UCP
    np_parent: NP
    word_like: CLP
    modifier_phrase: ADVP ADJP DNP DVP
    modifier_child: ADVP ADJP DNP DVP
generic: {}
