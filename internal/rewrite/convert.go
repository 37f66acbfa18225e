package rewrite

import (
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// Convert writes the boards and their expected answers in a clean form. Bad boards are left out.
func (j Job) Convert(form output.Format) error {
	return j.run(func(out *printer, opts input.Options) error {
		var text []byte
		for item := range input.Boards(j.Files, opts) {
			if item.Expect {
				text = form.Expected(text[:0], item.Expected)
			} else {
				text = form.Finish(text[:0])
			}
			if !item.Expect && item.Err == nil {
				text = form.Board(text, item.Board, item.ID)
			}
			if err := out.put(text); err != nil {
				return err
			}
			if err := out.check(&item); err != nil {
				return err
			}
		}
		return out.put(form.Finish(nil))
	})
}
