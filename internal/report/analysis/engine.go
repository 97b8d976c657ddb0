package analysis

import (
	"slices"

	"github.com/corral/corral/internal/engine/compiled"
	"github.com/corral/corral/internal/page"
)

// AttachEngine adds the files that assets/widgets/engine.js starts, unless the report has them.
func AttachEngine(r *page.Report) {
	const program = "engine/program"
	if slices.ContainsFunc(r.Attachments, func(a page.Attachment) bool { return a.Name == program }) {
		return
	}
	r.Attachments = append(r.Attachments,
		page.Attachment{Name: program, Gzip: []byte(compiled.Engine)},
		page.AttachTightly("engine/runtime", compiled.Runtime))
}
