# Constructions for Universal Dependencies, version 2. They name no words, so that they suit any language,
# and as few subtypes and features as they can, since many parsers write none.
# The examples were written for this file, and their analyses are model-labelled. Each word of an example is
# form/tag/head/relation, and its features may follow.

- id: adnominal-clause
  name: Relative or other clause on a noun
  pattern: 'pattern { N -[1=acl]-> V }'
  example: the/DET/2/det loaf/NOUN/0/root we/PRON/4/nsubj bought/VERB/2/acl:relcl

- id: subject-relative
  name: Subject relative clause
  pattern: 'pattern { N -[1=acl]-> V; V -[1=nsubj]-> R; R [PronType=re".*Rel.*"] }'
  example: the/DET/2/det baker/NOUN/0/root who/PRON/4/nsubj/PronType=Rel called/VERB/2/acl:relcl

- id: object-relative
  name: Object relative clause
  pattern: 'pattern { N -[1=acl]-> V; V -[1=obj]-> R; R [PronType=re".*Rel.*"] }'
  example: the/DET/2/det loaf/NOUN/0/root that/PRON/5/obj/PronType=Rel we/PRON/5/nsubj bought/VERB/2/acl:relcl

- id: question
  name: Subject of a question
  pattern: 'pattern { V -[1=nsubj]-> S } with { V -> Q; Q [form="?"|"？"|"؟"] }'
  example: Did/AUX/3/aux she/PRON/3/nsubj call/VERB/0/root ?/PUNCT/3/punct

- id: passive
  name: Passive subject
  pattern: 'pattern { V -[nsubj:pass]-> S }'
  example: The/DET/2/det dough/NOUN/4/nsubj:pass was/AUX/4/aux:pass weighed/VERB/0/root

- id: subject-control
  name: Subject control or raising
  pattern: 'pattern { V -[1=xcomp]-> C; C [upos=VERB] } without { V -[1=obj|iobj]-> O }'
  example: She/PRON/2/nsubj tried/VERB/0/root to/PART/4/mark sleep/VERB/2/xcomp

- id: object-control
  name: Object control or raising
  pattern: 'pattern { V -[1=xcomp]-> C; C [upos=VERB]; V -[1=obj|iobj]-> O }'
  example: She/PRON/2/nsubj persuaded/VERB/0/root him/PRON/2/obj to/PART/5/mark stay/VERB/2/xcomp

- id: complement-clause
  name: Complement clause
  pattern: 'pattern { V -[1=ccomp]-> C }'
  example: He/PRON/2/nsubj said/VERB/0/root that/SCONJ/5/mark it/PRON/5/nsubj rained/VERB/2/ccomp

- id: adverbial-clause
  name: Adverbial clause
  pattern: 'pattern { V -[1=advcl]-> C }'
  example: We/PRON/2/nsubj left/VERB/0/root because/SCONJ/5/mark it/PRON/5/nsubj rained/VERB/2/advcl

- id: noun-coordination
  name: Coordination of nouns
  pattern: 'pattern { A -[1=conj]-> B; A [upos=NOUN|PROPN|PRON]; B [upos=NOUN|PROPN|PRON] }'
  example: warm/ADJ/2/amod bread/NOUN/0/root and/CCONJ/5/cc cold/ADJ/5/amod milk/NOUN/2/conj

- id: verb-coordination
  name: Coordination of verbs
  pattern: 'pattern { A -[1=conj]-> B; A [upos=VERB]; B [upos=VERB] }'
  example: She/PRON/2/nsubj sat/VERB/0/root and/CCONJ/4/cc ate/VERB/2/conj

- id: unlike-coordination
  name: Coordination of unlike words
  pattern: >-
    pattern { A -[1=conj]-> B; A.upos <> B.upos }
    without { A [upos=NOUN|PROPN|PRON]; B [upos=NOUN|PROPN|PRON] }
    without { B -[1=nsubj|cop]-> S }
  example: He/PRON/3/nsubj was/AUX/3/cop tired/ADJ/0/root and/CCONJ/6/cc in/ADP/6/case debt/NOUN/3/conj

- id: gapping
  name: Gapping
  pattern: 'pattern { A -[1=orphan]-> B }'
  example: I/PRON/2/nsubj had/VERB/0/root tea/NOUN/2/obj and/CCONJ/5/cc she/PRON/2/conj coffee/NOUN/5/orphan

- id: low-attachment
  name: Prepositional phrase attached low, to the object
  pattern: 'pattern { O -[1=nmod]-> N } with { V -[1=obj]-> O; N -[1=case]-> P; V << O; O << N }'
  example: We/PRON/2/nsubj ate/VERB/0/root soup/NOUN/2/obj with/ADP/5/case noodles/NOUN/3/nmod

- id: high-attachment
  name: Prepositional phrase attached high, to the verb
  pattern: 'pattern { V -[1=obl]-> N } with { V -[1=obj]-> O; N -[1=case]-> P; V << O; O << N }'
  example: We/PRON/2/nsubj ate/VERB/0/root soup/NOUN/2/obj with/ADP/5/case spoons/NOUN/2/obl

- id: object-before-subject
  name: Object before the subject
  pattern: 'pattern { V -[1=obj]-> O; V -[1=nsubj]-> S; O << S }'
  example: That/DET/2/det loaf/NOUN/4/obj we/PRON/4/nsubj kept/VERB/0/root

- id: apposition
  name: Apposition
  pattern: 'pattern { A -[1=appos]-> B }'
  example: our/PRON/2/nmod:poss neighbour/NOUN/0/root ,/PUNCT/5/punct a/DET/5/det baker/NOUN/2/appos

- id: long-arc
  name: Arc of seven words or more
  pattern: 'pattern { H -[^punct]-> D; length(H,D) >= 7 }'
  example: >-
    Prices/NOUN/8/nsubj of/ADP/3/case bread/NOUN/1/nmod in/ADP/7/case the/DET/7/det old/ADJ/7/amod
    town/NOUN/1/nmod rose/VERB/0/root

- id: crossing-arc
  name: Arc that crosses another
  pattern: 'pattern { e: H -[^punct]-> D } with { f: A -[^punct]-> B; e >< f }'
  example: I/PRON/2/nsubj met/VERB/0/root someone/PRON/2/obj today/NOUN/2/obl who/PRON/6/nsubj bakes/VERB/3/acl:relcl
