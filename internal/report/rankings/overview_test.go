package rankings

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/page"
)

func TestHeadlinesAreFewAndVaried(t *testing.T) {
	findings := []page.Finding{{Evidence: page.At(page.Speed, ""), Weight: 45}, {Evidence: page.At(page.Rankings, ""), Weight: 100}}
	for range 9 {
		findings = append(findings, page.Finding{Evidence: page.At(page.Bias, ""), Weight: 60})
	}
	var got []page.Kind
	for _, f := range headlines(findings) {
		got = append(got, f.Evidence.Page)
	}
	if want := []page.Kind{page.Rankings, page.Bias, page.Speed, page.Bias, page.Bias}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
