package npy

import (
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
)

// magic starts every array. A version, the header's length, the header and the cells follow.
const magic = "\x93NUMPY"

var errBadHeader = fault.New(fault.BadNPY, "the .npy header is damaged: it must give descr, fortran_order and shape")

// header describes an array. In the file it is a Python literal:
//
//	{'descr': '<i8', 'fortran_order': False, 'shape': (1000, 4, 4), }
type header struct {
	dtype   dtype
	fortran bool // the first index changes fastest
	shape   []int
}

// entry matches the next key of a header, and its value: a string, a truth value or a tuple.
var entry = lex.Pattern(`^\s*['"](\w+)['"]\s*:\s*(?:['"]([^'"]*)['"]|(True|False)|(\([^()]*\)|\[))\s*,?`)

func parseHeader(text string) (header, *fault.Fault) {
	var h header
	rest, opened := strings.CutPrefix(strings.TrimSpace(text), "{")
	seen := map[string]bool{}
	for opened && strings.TrimSpace(rest) != "}" {
		match := entry().FindStringSubmatch(rest)
		if match == nil || seen[match[1]] {
			return h, errBadHeader
		}
		key, word, truth, tuple := match[1], match[2], match[3], match[4]
		var f *fault.Fault
		switch {
		case key == "descr" && tuple != "":
			f = fault.New(fault.BadNPY, "this is a structured array: save only the field that holds the boards")
		case key == "descr":
			h.dtype, f = parseDtype(word)
		case key == "fortran_order" && truth != "":
			h.fortran = truth == "True"
		case key == "shape" && strings.HasPrefix(tuple, "("):
			h.shape, f = parseShape(tuple)
		default:
			f = errBadHeader
		}
		if f != nil {
			return h, f
		}
		seen[key] = true
		rest = rest[len(match[0]):]
	}
	if len(seen) < 3 {
		return h, errBadHeader
	}
	return h, nil
}

func parseShape(tuple string) ([]int, *fault.Fault) {
	var shape []int
	for _, length := range strings.Fields(strings.ReplaceAll(strings.Trim(tuple, "()"), ",", " ")) {
		n, err := strconv.Atoi(strings.TrimSuffix(length, "L")) // Python 2 wrote "4L"
		if err != nil || n < 0 {
			return nil, errBadHeader
		}
		shape = append(shape, n)
	}
	return shape, nil
}

// readHeader reads from the magic string to the first cell.
func readHeader(in *source.Content) (header, error) {
	start, err := in.Peek(len(magic) + 4)
	switch {
	case !strings.HasPrefix(string(start), magic) && !strings.HasPrefix(magic, string(start)):
		return header{}, fault.New(fault.BadNPY, "what follows the array is not another .npy array")
	case err != nil:
		return header{}, cutOff(err)
	}
	version, prefix := start[len(magic)], len(start)
	if version < 1 || version > 3 {
		return header{}, fault.New(fault.BadNPY, "version %d of the .npy format is unknown: versions 1 to 3 are read", version)
	}
	if version > 1 { // the length has four bytes
		prefix += 2
	}
	start, err = in.Peek(prefix)
	if err != nil {
		return header{}, cutOff(err)
	}
	length := int(binary.LittleEndian.Uint16(start[len(magic)+2:]))
	if version > 1 && string(start[prefix-2:]) != "\x00\x00" {
		return header{}, fault.New(fault.BadNPY, "the .npy header is too long: the limit is 64 KiB")
	}
	_, _ = in.Discard(prefix) // the bytes are at hand
	text, err := in.Peek(length)
	if err != nil {
		return header{}, cutOff(err)
	}
	_, _ = in.Discard(length)
	h, f := parseHeader(string(text))
	if f != nil {
		return h, f
	}
	return h, nil
}

func cutOff(err error) error {
	if errors.Is(err, io.EOF) {
		return fault.New(fault.BadNPY, "the .npy file is cut off inside its header")
	}
	return err
}
