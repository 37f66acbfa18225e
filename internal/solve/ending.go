package solve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tilemax/tilemax/internal/solve/outfile"
)

// FormatFor names the format for a result file, or for "" if there is none, when the user has not chosen one.
func FormatFor(path string, resume bool) (string, error) {
	if resume {
		if options, ok := outfile.EarlierOptions(path); ok {
			return cmp.Or(options["format"], "text"), nil
		}
	}
	switch ending := strings.ToLower(filepath.Ext(path)); ending {
	case ".csv", ".jsonl":
		return ending[1:], nil
	case ".npy", ".npz", ".json", ".parquet", ".xls", ".xlsx":
		return "", fmt.Errorf("%s: tilemax does not write %s files: end the name in .csv, .jsonl or .txt, or give --format", path, ending)
	case ".gz", ".zst", ".zstd", ".bz2", ".xz", ".lz4", ".zip":
		return "", fmt.Errorf("%s: -o does not compress: pipe the results into a compressor, or give --format to write them plain under this name", path)
	}
	return "text", nil
}
