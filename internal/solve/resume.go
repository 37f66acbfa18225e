package solve

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/solve/results"
)

// oldRecords pairs the records that an earlier run wrote with the input's
// boards, and cuts the file after the last record that is still right.
//
// A pipe may have ended because its producer died, in the middle of a board or
// of a number. So the input is read twice: as the earlier run saw it, and as it
// is now. Records are right for as long as both readings give the same boards.
type oldRecords struct {
	job      *Job
	lines    *bufio.Reader
	goodSize int64 // bytes of the lines that have been accepted

	nextOldItem   func() (input.Item, bool) // nil unless the earlier run saw a pipe end
	stopRereading func()
}

// openOldRecords reads the header of the job's file. It returns nil if the file has no record to keep.
func openOldRecords(j *Job) (*oldRecords, error) {
	if j.File == nil || j.File.OldResults() == nil {
		return nil, nil
	}
	o := &oldRecords{job: j, lines: bufio.NewReader(j.File.OldResults()), stopRereading: func() {}}
	if j.Format.Header() == "" {
		return o, nil
	}
	header, err := o.readLine()
	if err != nil {
		return nil, err
	}
	if header == "" {
		return nil, j.File.Cut(0)
	}
	o.goodSize = int64(len(header))
	return o, nil
}

// startRereading begins to read the input as the earlier run saw it, if that run saw a pipe end.
func (o *oldRecords) startRereading() {
	if !o.job.File.SawPipeEnd() {
		return
	}
	opts := o.job.Input
	opts.Open = o.job.File.OpenEarlier
	o.nextOldItem, o.stopRereading = iter.Pull(input.Boards(o.job.Names, opts))
}

// nextOldBoard returns the board, good or bad, that the next record was made from.
func (o *oldRecords) nextOldBoard() (input.Item, bool) {
	for {
		item, ok := o.nextOldItem()
		if !item.Expect {
			return item, ok
		}
	}
}

// readLine returns the file's next complete line, or "" if no complete line is left.
func (o *oldRecords) readLine() (string, error) {
	line, err := o.lines.ReadString('\n')
	switch {
	case errors.Is(err, io.EOF):
		return "", nil
	case err != nil:
		return "", fmt.Errorf("cannot resume: %w", err)
	}
	return line, nil
}

// next returns what the old record of a board says. It returns nil if this
// board and all later boards have to be answered.
func (o *oldRecords) next(item *input.Item, number int64) (*results.Verdict, error) {
	line, err := o.readLine()
	if err != nil {
		return nil, err
	}
	if line == "" || !o.isUnchanged(item) {
		o.stopRereading()
		return nil, o.job.File.Cut(o.goodSize)
	}
	verdict, err := o.job.Format.Parse(line[:len(line)-1])
	if err != nil {
		return nil, fmt.Errorf("cannot resume: the output's record of board %d is damaged: %w", number, err)
	}
	o.goodSize += int64(len(line))
	return &verdict, nil
}

// isUnchanged reports whether the earlier run read the same item at this place.
func (o *oldRecords) isUnchanged(now *input.Item) bool {
	if o.nextOldItem == nil {
		return true
	}
	was, ok := o.nextOldBoard()
	if !ok || !sameFault(was.Err, now.Err) {
		return false
	}
	return was.Board == now.Board && was.ID == now.ID && reflect.DeepEqual(was.Keys, now.Keys)
}

// sameFault reports whether two readings found the same fault, or no fault. The messages must
// agree too, since a record quotes its message: a cell cut to "3" has the kind and place of "33".
func sameFault(wasErr, nowErr error) bool {
	if wasErr == nil || nowErr == nil {
		return wasErr == nil && nowErr == nil
	}
	var was, now *fault.Fault
	if !errors.As(wasErr, &was) || !errors.As(nowErr, &now) {
		return false
	}
	samePlace := was.Line == now.Line && was.Row == now.Row && was.Column == now.Column
	return was.Kind == now.Kind && samePlace && wasErr.Error() == nowErr.Error()
}

// finish is called when every board of the input had a record.
func (o *oldRecords) finish() error {
	line, err := o.readLine()
	if err != nil {
		return err
	}
	if line != "" && !o.hadMoreBoards() {
		return errors.New("cannot resume: the output has more lines than the input has boards")
	}
	return o.job.File.Cut(o.goodSize)
}

// hadMoreBoards reports whether a pipe that was cut off gave the earlier run more boards than the whole input has.
func (o *oldRecords) hadMoreBoards() bool {
	if o.nextOldItem == nil {
		return false
	}
	_, ok := o.nextOldBoard()
	return ok
}
