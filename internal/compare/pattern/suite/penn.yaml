# Constructions for trees with the Penn Treebank's labels. Patterns see no traces and no function tags.
# The examples were written for this file, and their trees are model-labelled.

- id: subject-relative
  name: Subject relative clause
  pattern: 'SBAR > NP < WHNP < (S < VP !< NP)'
  example: (NP (NP (DT the) (NN baker)) (SBAR (WHNP (WP who)) (S (VP (VBD called)))))

- id: object-relative
  name: Object relative clause
  pattern: 'SBAR > NP < WHNP < (S < (NP $++ VP))'
  example: (NP (NP (DT the) (NN loaf)) (SBAR (WHNP (WDT that)) (S (NP (PRP we)) (VP (VBD bought)))))

- id: bare-relative
  name: Relative clause without a pronoun
  pattern: 'SBAR > NP $-- NP <: (S < (NP $++ VP))'
  example: (NP (NP (DT the) (NN loaf)) (SBAR (S (NP (PRP we)) (VP (VBD bought)))))

- id: adverbial-relative
  name: Relative clause of place, time or manner
  pattern: 'SBAR > NP $-- NP < WHADVP|WHPP'
  example: (NP (NP (DT the) (NN shop)) (SBAR (WHADVP (WRB where)) (S (NP (PRP we)) (VP (VBD met)))))

- id: reduced-relative
  name: Reduced relative clause
  pattern: 'VP > NP $-- NP < VBN|VBG'
  example: (NP (NP (NN bread)) (VP (VBN baked) (PP (IN at) (NP (NN dawn)))))

- id: wh-question
  name: Wh-question
  pattern: 'SBARQ < /^WH/=wh < SQ'
  example: (SBARQ (WHNP (WP What)) (SQ (VBD did) (NP (PRP she)) (VP (VB bake))) (. ?))

- id: yes-no-question
  name: Yes-no question
  pattern: 'SQ !> SBARQ'
  example: (SQ (VBZ Is) (NP (DT the) (NN oven)) (ADJP (JJ hot)) (. ?))

- id: embedded-question
  name: Embedded question or free relative
  pattern: 'SBAR > VP|PP < WHNP|WHADJP'
  example: (S (NP (PRP I)) (VP (VBP wonder) (SBAR (WHNP (WP who)) (S (VP (VBD called))))))

- id: passive
  name: Passive
  pattern: "VP < VBN !< VP $-- (/^VB|^AUX/ < am|is|are|was|were|be|been|being|'m|'re|get|gets|got|getting)"
  example: (S (NP (DT The) (NN dough)) (VP (VBD was) (VP (VBN weighed))))

- id: subject-control
  name: Subject control or raising
  pattern: 'S > VP $- /^VB/ <: (VP < TO)'
  example: (S (NP (PRP She)) (VP (VBD tried) (S (VP (TO to) (VP (VB sleep))))))

- id: object-control
  name: Infinitive after an object
  pattern: 'S > VP $- NP=object <: (VP < TO)'
  example: (S (NP (PRP She)) (VP (VBD persuaded) (NP (PRP him)) (S (VP (TO to) (VP (VB stay))))))

- id: that-clause
  name: That-clause of a verb
  pattern: 'SBAR > VP <1 (IN < that)'
  example: (S (NP (PRP He)) (VP (VBD said) (SBAR (IN that) (S (NP (PRP it)) (VP (VBD rained))))))

- id: noun-coordination
  name: Coordination of noun phrases
  pattern: 'NP < (NP $++ (CC $++ NP))'
  example: (NP (NP (JJ warm) (NN bread)) (CC and) (NP (JJ cold) (NN milk)))

- id: verb-coordination
  name: Coordination of verbs
  pattern: 'VP < (/^V/ $++ (CC $++ /^V/))'
  example: (S (NP (PRP She)) (VP (VP (VBD sat) (PRT (RP down))) (CC and) (VP (VBD ate))))

- id: clause-coordination
  name: Coordination of clauses
  pattern: 'S < (S $++ (CC $++ S))'
  example: (S (S (NP (PRP I)) (VP (VBD cooked))) (CC and) (S (NP (PRP he)) (VP (VBD ate))))

- id: unlike-coordination
  name: Coordination of unlike phrases
  pattern: 'UCP'
  example: (S (NP (PRP He)) (VP (VBD was) (UCP (ADJP (JJ tired)) (CC and) (PP (IN in) (NP (NN debt))))))

- id: gapping
  name: Gapping
  pattern: 'S|VP $-- CC !<< /^VB|^MD|^AUX/'
  example: (S (S (NP (PRP I)) (VP (VBD had) (NP (NN tea)))) (CC and) (S (NP (PRP she)) (NP (NN coffee))))

- id: low-attachment
  name: Prepositional phrase attached low, to the object
  pattern: 'PP $- NP > (NP > VP $- /^VB/)'
  example: (S (NP (PRP We)) (VP (VBD ate) (NP (NP (NN soup)) (PP (IN with) (NP (NNS noodles))))))

- id: high-attachment
  name: Prepositional phrase attached high, to the verb
  pattern: 'PP > VP $- (NP $- /^VB/)'
  example: (S (NP (PRP We)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (NNS spoons)))))

- id: apposition
  name: Apposition
  pattern: 'NP < (NP $+ (/^,$/ $+ NP=second)) !< CC|CONJP'
  example: (NP (NP (PRP$ our) (NN neighbour)) (, ,) (NP (DT a) (NN baker)))
