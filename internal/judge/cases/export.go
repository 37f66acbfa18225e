package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/paths"
	"github.com/tilemax/tilemax/search"
)

// MaxExport is the most tests that Export writes.
const MaxExport = 1000

// Export writes count tests into dir, as 1.in, 1.out and so on, and returns a
// report of what they kill. It writes all of the files or none, and over none.
func Export(ctx context.Context, p problem.Problem, solver *search.Solver, seed int64, count, workers int, dir string) (string, error) {
	var files []string
	for i := range 2 * count {
		path := paths.Join(dir, fmt.Sprint(i/2+1, [...]string{".in", ".out"}[i%2]))
		if _, err := os.Lstat(path); err == nil {
			return "", fmt.Errorf("%s exists already, and is not overwritten: name another folder", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		files = append(files, path)
	}
	s, err := New(ctx, p, solver, seed, Default, workers)
	if err != nil {
		return "", err
	}
	tests, slow, err := s.pick(ctx, count)
	if err != nil {
		return "", err
	}
	coverage, err := s.coverage(ctx, tests)
	var texts []string
	for _, test := range tests {
		expected, failed := p.Expected(ctx, solver, test)
		texts, err = append(texts, p.Input(test), expected), cmp.Or(err, failed)
	}
	if err != nil {
		return "", err
	}
	report := fmt.Sprintf("wrote %d tests to %s (problem %s, seed %d)\n", count, output.Line(dir), p.Name, seed)
	if slow > 0 {
		report += fmt.Sprintf("large and slow: from test %d on\n", count-slow+1)
	}
	return report + "\n" + coverage.String(), createAll(dir, files, texts)
}

func createAll(dir string, files, texts []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i, path := range files {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		made := files[:i]
		if err == nil {
			_, err = file.WriteString(texts[i])
			made, err = files[:i+1], errors.Join(err, file.Close())
		}
		if err != nil {
			for _, path := range made {
				_ = os.Remove(path) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}
