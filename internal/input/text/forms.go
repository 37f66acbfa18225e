package text

import "github.com/tilemax/tilemax/internal/input/sink"

// form is one way to lay boards out.
type form struct {
	// read takes the first lines of b. It looks at nothing but its arguments, and changes nothing but m and the notes of b.
	read    func(b *block, m *memory) step
	name    string // the --input-format that picks the form
	meaning string // what that format says of a file
	rare    bool   // the form's faults would only puzzle, unless something in the file points to the form
	clean   cleanBoard
	numbers bool // the judge numbers the cases
}

var (
	sizedForm    = &form{read: eachSized.read, name: "sized", meaning: "each board has a size line", clean: sizeAndRows}
	countedForm  = &form{read: counted.read, name: "counted", meaning: "a count comes first", clean: sizeAndRows}
	gridsForm    = &form{read: partingRows.read, name: "grids", meaning: "it has bare grids with one empty row after each", clean: bareRows}
	stackedForm  = &form{read: boardRows.read, name: "stacked", meaning: "every empty row is part of a board", clean: bareRows}
	paddedForm   = &form{read: paddingRows.read, name: "padded", meaning: "no empty row is part of a board", clean: bareRows}
	oneLineForm  = &form{read: readOneLine, name: "text", meaning: "it is one board on one line"}
	arraysForm   = &form{read: readArray, name: "text", meaning: "its boards are arrays", rare: true}
	flatForm     = &form{read: readFlat, name: "text", meaning: "it has a board on each line", rare: true, clean: oneRow}
	commandsForm = &form{read: commands.read, name: "sized", meaning: "each case starts with its direction", numbers: true}
	trailingForm = &form{read: readTrailing, name: "grids", meaning: "each case ends with its direction"}
)

// withLabels returns the form of a table with labels, as pandas prints it, whose cells have the inner form.
func withLabels(inner *form) *form {
	read := func(b *block, m *memory) step { return readTable(b, m, inner) }
	return &form{read: read, name: inner.name, meaning: inner.meaning, rare: true}
}

// formsFor returns the forms that the options leave open, in the order in which their faults are preferred.
func formsFor(opts *sink.Options) []*form {
	for _, named := range []*form{sizedForm, countedForm} {
		if opts.Format == named.name {
			return []*form{named}
		}
	}
	for _, named := range []*form{gridsForm, stackedForm, paddedForm} {
		if opts.Format == named.name {
			return []*form{withLabels(named), named}
		}
	}
	if opts.Rows == 0 {
		return []*form{withLabels(gridsForm), arraysForm, sizedForm, countedForm, gridsForm, paddedForm, oneLineForm}
	}
	var forms []*form
	if opts.Rows > 1 {
		forms = append(forms, withLabels(flatForm), flatForm)
	}
	forms = append(forms, withLabels(stackedForm), arraysForm, sizedForm)
	if opts.Cols > 1 {
		forms = append(forms, countedForm)
	}
	return append(forms, stackedForm, gridsForm, paddedForm, oneLineForm)
}

// firstMemory is the memory of a form at the start of a file.
func (f *form) firstMemory() memory {
	if f.rare {
		return memory{fit: noSign}
	}
	return memory{}
}
