package manifest

import (
	"slices"

	"github.com/corral/corral/internal/compare"
)

func (l *loader) readScoring(v *value) {
	s := &l.m.Scoring
	s.Preset = v.get("preset").textOr(s.Preset)
	s.Prm = l.oneFile(v.get("prm"))
	if prm := v.get("prm"); prm != nil && s.Preset != Default().Scoring.Preset {
		l.fail(prm.line, "remove one", "scoring cannot have both prm and preset, for each sets all the rules for brackets")
	}
	s.HeadRules = l.oneFile(v.get("head_rules"))
	s.StrictTrees = v.get("strict_trees").isTrue()

	ranking := map[compare.Family]string{}
	for _, item := range v.get("rank_by").list() {
		family := compare.Metric(item.text()).Definition().Family
		if first, taken := ranking[family]; taken {
			l.fail(item.line, "keep one", "%s and %s would both rank the same parsers", first, item.text())
		}
		ranking[family] = item.text()
		s.RankBy = append(s.RankBy, item.text())
	}

	if rule := v.get("punctuation"); rule.sound() && rule.text() == "" {
		s.Punctuation = Punctuation{Rule: "tags", Tags: rule.texts()}
	} else if rule.text() != "default" {
		s.Punctuation.Rule = rule.text()
	}

	s.Labels = map[string]string{}
	for _, e := range v.get("labels").all() {
		s.Labels[e.key] = e.text()
	}
}

// checkPunctuation warns of a rule that applies to none of the gold.
func (l *loader) checkPunctuation(v *value) {
	s := l.m.Scoring
	if s.Punctuation.Rule == "" || slices.ContainsFunc(l.m.Corpora, func(c Corpus) bool { return c.Dependencies != nil }) {
		return
	}
	if s.Prm.Path != "" {
		l.warn(v.line, "name the tags under DELETE_LABEL in that file", "punctuation has no effect on trees under a .prm file")
	} else if s.Punctuation.Rule == "form" {
		l.warn(v.line, "list the gold's punctuation tags", "punctuation: form has no effect on trees, where tags decide")
	}
}

func (l *loader) readAnalyses(v *value) {
	a := &l.m.Analyses
	isList := v != nil && v.items != nil
	for _, name := range manifestShape().at("analyses").keyNames() {
		if v.get(name).isFalse() || isList && !slices.Contains(v.texts(), name) {
			a.Off[name] = true
		}
	}
	set := func(field *int, analysis, key string) { *field = v.get(analysis).get(key).intOr(*field) }
	set(&a.Significance.Resamples, "significance", "resamples")
	set(&a.Significance.Seed, "significance", "seed")
	set(&a.Bias.Rounds, "bias", "rounds")
	set(&a.Bias.MaxNodes, "bias", "max_nodes")
	set(&a.Bias.MinSupport, "bias", "min_support")
	set(&a.Bias.Words, "bias", "words")
	set(&a.Bias.Sample, "bias", "sample")
	set(&a.Bias.Seed, "bias", "seed")
	set(&a.Sentences.Drawings, "sentences", "drawings")

	a.Errors = Errors{Preset: v.get("errors").get("preset").text(), Labels: map[string][]string{}}
	for _, e := range v.get("errors").get("labels").all() {
		a.Errors.Labels[e.key] = e.texts()
	}
	for _, pair := range v.get("bias").get("pairs").list() {
		ids := pair.texts()
		if len(ids) != 2 || ids[0] == ids[1] {
			l.fail(pair.line, "write it as [first, second]", "a pair must name two different parsers")
			continue
		}
		for _, id := range ids {
			l.isAmong(l.parserIDs(), l.parsersInDoubt, "parser", id, pair.line)
		}
		a.Bias.Pairs = append(a.Bias.Pairs, [2]string(ids))
	}
}
