package report

import (
	"slices"
	"strings"
)

// Rows declares rows of results.tsv. Users' scripts select rows by these names, so
// a released name stays. Tests hold every report, and docs/results.md, to the list.
type Rows struct {
	Analyses string // the values of the column "analysis", with spaces between them
	Metrics  string // those of the column "metric", likewise
	Manual   string // the page under docs that explains them
}

const (
	counts      = "correct gold predicted"
	rates       = "precision recall f1"
	errorCounts = "occurrences brackets per_sentence per_word"
	conversion  = "precision recall f1 dep back_off"
)

// DeclaredRows returns all the rows that a report can have.
func DeclaredRows() []Rows {
	return []Rows{
		{"brackets", "matched " + counts + " " + rates + " sd evalb_f1 kim_f1 sentences failed complete crossing", "#scores"},
		{"brackets-by-label", "matched gold predicted f1", "#scores"},
		{"brackets-by-sentence-length brackets-by-span-length brackets-by-gaps", "f1", "#scores"},
		{"attachment", counts + " " + rates + " sd failed", "#scores"},
		{"evalb", "left_out", "#scores"},
		{"status", "missing invalid rejected aligned gold_tags reported", "#scores"},
		{"heads", counts + " accuracy sd", "analyses/stanford.md"},
		{"stanford", counts + " f1 sd", "analyses/stanford.md"},
		{"ranking joint_ranking", "score rank low high lead lead_p_holm", "analyses/rankings.md"},
		{"significance joint_significance", "difference low high p p_holm", "analyses/rankings.md"},
		{"difficulty joint_difficulty", "mean", "analyses/rankings.md"},
		{
			"slices joint_slices", "sentences matched " + counts + " " + rates + " accuracy sd score rank low high lead lead_p_holm " +
				"difference p p_holm",
			"analyses/slices.md",
		},
		{"errors", errorCounts, "analyses/errors.md"},
		{"dependency-errors", "words per_100_words", "analyses/dependencies.md"},
		{
			"attachment-by-sentence-length attachment-by-arc-length attachment-by-depth attachment-by-siblings " +
				"attachment-by-non-projectivity attachment-by-relation attachment-by-tag",
			"gold found recall predicted correct precision", "analyses/dependencies.md",
		},
		{"domains", "difference low high p p_holm", "analyses/domains.md"},
		{"validity", "sentences on_valid", "language-models.md"},
		{"constructions", counts + " " + rates + " sd low high", "analyses/constructions.md"},
		{"agreement", "f1 self others closest", "analyses/agreement.md"},
		{
			"induction", "best_run recall left_branching right_branching upper_bound left_branching_recall right_branching_recall upper_bound_recall",
			"induction.md",
		},
		{"oracle", "matched gold predicted f1 share_won", "analyses/reranking.md"},
		{"oracle-errors", errorCounts, "analyses/reranking.md"},
		{"reranking", "sentences", "analyses/reranking.md"},
		{
			"speed", "sentences_per_second start_up_seconds peak_memory_bytes on_front pick_for_accuracy pick_for_balance pick_for_speed",
			"analyses/speed.md",
		},
		{"mistakes joint_mistakes", "only_first only_second mistagged_first mistagged_second p p_holm", "analyses/compare.md"},
		{"combination", "correct f1 low high gain p_holm complete accuracy complete_share", "analyses/combination.md"},
		{
			"bias", prefixed("train_", "accuracy low high sentences") + " " + prefixed("validation_", "accuracy low high sentences") +
				" identical left_out findings gold predicted adjusted_p",
			"analyses/bias.md",
		},
		{"framework", conversion + " " + prefixed("spans_", conversion) + " " + prefixed("grammar_", conversion), "analyses/frameworks.md"},
		{"grid", "f1 symbols best", "analyses/grids.md"},
	}
}

func prefixed(prefix, names string) string {
	return prefix + strings.ReplaceAll(names, " ", " "+prefix)
}

// Declares reports whether the declaration covers rows with the given analysis and metric.
func (r Rows) Declares(analysis, metric string) bool {
	return slices.Contains(strings.Fields(r.Analyses), analysis) && slices.Contains(strings.Fields(r.Metrics), metric)
}
