package npy

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// magic starts every array. A version, the header's length, the header and the cells follow.
const magic = "\x93NUMPY"

// maxHeader is far more than the header of an array of numbers needs. numpy itself stops at 10,000 bytes.
const maxHeader = 1<<16 - 1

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
var entry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*['"](\w+)['"]\s*:\s*(?:['"]([^'"]*)['"]|(True|False)|(\([^()]*\)|\[))\s*,?`)
})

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
func (r *reader) readHeader() (header, *fault.Fault) {
	cutOff := fault.New(fault.BadNPY, "the .npy file is cut off inside its header")
	start, whole := r.in.take(len(magic) + 2)
	if !strings.HasPrefix(string(start), magic) && !strings.HasPrefix(magic, string(start)) {
		return header{}, fault.New(fault.BadNPY, "what follows the array is not another .npy array")
	}
	if !whole {
		return header{}, cutOff
	}
	lengthSize := 4
	switch version := start[len(magic)]; version {
	case 1:
		lengthSize = 2
	case 2, 3:
	default:
		return header{}, fault.New(fault.BadNPY, "version %d of the .npy format is unknown: versions 1 to 3 are read", version)
	}
	var field [4]byte
	stored, _ := r.in.take(lengthSize)
	if copy(field[:], stored) < lengthSize {
		return header{}, cutOff
	}
	length := binary.LittleEndian.Uint32(field[:])
	if length > maxHeader {
		return header{}, fault.New(fault.BadNPY, "the .npy header is too long: the limit is 64 KiB")
	}
	text, whole := r.in.take(int(length))
	if !whole {
		return header{}, cutOff
	}
	return parseHeader(string(text))
}
