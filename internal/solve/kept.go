package solve

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
)

// kept pairs the records of an earlier run with the input's boards, and cuts
// the file after the last record that stands.
//
// A pipe's end may have been its producer's death, in the middle of a board or
// of a number. So the input is read again as that run saw it, beside the input
// as it is now, and records stand for as long as the two give the same boards.
type kept struct {
	job     *Job
	lines   *bufio.Reader
	size    int64                     // of the lines that stand
	earlier func() (input.Item, bool) // nil if no record can rest on a false end
	stop    func()
}

// resume takes up the job's file after its header. It returns nil if there is nothing to keep.
func resume(j *Job) (*kept, error) {
	if j.File == nil || j.File.Kept() == nil {
		return nil, nil
	}
	k := &kept{job: j, stop: func() {}, lines: bufio.NewReader(j.File.Kept())}
	if j.Format.Header() == "" {
		return k, nil
	}
	header, err := k.line()
	if err != nil {
		return nil, err
	}
	if k.size = int64(len(header)); header == "" {
		return nil, j.File.Cut(0)
	}
	return k, nil
}

// start begins the second reading, if it is needed. stop ends it.
func (k *kept) start() {
	if k.job.File.SawPipeEnd() {
		opts := k.job.Input
		opts.Open, opts.Workers, opts.Notice = k.job.File.OpenEarlier, 1, nil
		k.earlier, k.stop = iter.Pull(input.Boards(k.job.Names, opts))
	}
}

// earlierBoard returns the board, or the bad one, that the next record was made from.
func (k *kept) earlierBoard() (input.Item, bool) {
	for {
		if item, ok := k.earlier(); !item.Expect {
			return item, ok
		}
	}
}

// line returns the next complete line, or "". A torn one does not count.
func (k *kept) line() (string, error) {
	line, err := k.lines.ReadString('\n')
	switch {
	case errors.Is(err, io.EOF):
		return "", nil
	case err != nil:
		return "", fmt.Errorf("cannot resume: %w", err)
	}
	return line, nil
}

// next returns what the record of a board says, or nil if this board and all after it are to be answered.
func (k *kept) next(item *input.Item, number int64) (*results.Verdict, error) {
	line, err := k.line()
	if err != nil {
		return nil, err
	}
	if line == "" || !k.same(item) {
		k.stop()
		return nil, k.job.File.Cut(k.size)
	}
	verdict, err := k.job.Format.Parse(line[:len(line)-1])
	if err != nil {
		return nil, fmt.Errorf("cannot resume: the output's record of board %d is damaged: %w", number, err)
	}
	k.size += int64(len(line))
	return &verdict, nil
}

func (k *kept) same(now *input.Item) bool {
	if k.earlier == nil {
		return true
	}
	was, ok := k.earlierBoard()
	return ok && was.Board == now.Board && was.ID == now.ID && reflect.DeepEqual(was.Keys, now.Keys) &&
		(was.Err == nil && now.Err == nil || fmt.Sprint(was.Err) == fmt.Sprint(now.Err))
}

// finish is for an input whose every board had a record.
func (k *kept) finish() error {
	line, err := k.line()
	if err != nil {
		return err
	}
	if line != "" && !k.hadMore() {
		return errors.New("cannot resume: the output has more lines than the input has boards")
	}
	return k.job.File.Cut(k.size)
}

// hadMore reports whether a false end made more boards than there are.
func (k *kept) hadMore() (ok bool) {
	if k.earlier != nil {
		_, ok = k.earlierBoard()
	}
	return ok
}
