package output

import "testing"

func TestTextStaysText(t *testing.T) {
	for _, c := range [][3]string{
		{"보드 1", "보드 1", "보드 1"},
		{"a\x1b[2J\nb\u202e", `a\x1b[2J\nb\u202e`, `a\x1b[2J\nb\u202e`},
		{"=1+1", "=1+1", "'=1+1"},
		{` @a,"b"`, ` @a,"b"`, `"' @a,""b"""`},
		{"\t=1", `\t=1`, `\t=1`},
	} {
		if line, cell := Line(c[0]), Cell(c[0]); line != c[1] || cell != c[2] {
			t.Errorf("%q gives %q and %q", c[0], line, cell)
		}
	}
}
