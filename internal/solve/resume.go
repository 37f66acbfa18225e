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

// oldRecords pairs the records that an earlier run wrote with the input's
// boards, and cuts the file after the last record that is still right.
//
// The earlier run may have seen other boards, for two reasons. Its pipe may have ended in the middle of a board
// or of a number, or this run has added a flag that settles how the input is read. In both cases the input
// is read twice: as it was, and as it is now. Records are right for as long as both readings give the same boards.
type oldRecords struct {
	job      *Job
	lines    *bufio.Reader
	goodSize int64 // bytes of the lines that have been accepted

	addedFlag     string                    // or "" for none
	nextOldItem   func() (input.Item, bool) // nil unless the input is read twice
	stopRereading func()
}

// openOldRecords reads the header of the job's file. It returns nil if the file has no record to keep.
func openOldRecords(j *Job) (*oldRecords, error) {
	if j.File == nil || j.File.OldResults() == nil {
		return nil, nil
	}
	o := &oldRecords{job: j, lines: bufio.NewReader(j.File.OldResults())}
	if j.Format.Header() != "" {
		header, err := o.readLine()
		if err != nil {
			return nil, err
		}
		if header == "" {
			return nil, j.File.Cut(0)
		}
		o.goodSize = int64(len(header))
	}
	o.startRereading()
	return o, nil
}

// startRereading begins to read the input as the earlier run saw it, if that can differ.
func (o *oldRecords) startRereading() {
	file, opts := o.job.File, o.job.Input
	if file.HasAdded("size") {
		o.addedFlag, opts.Rows, opts.Cols = "--size", 0, 0
	}
	if file.HasAdded("input-format") {
		o.addedFlag, opts.Format = "--input-format", ""
	}
	opts.Open, opts.Earlier = file.OpenEarlier, o.addedFlag != ""
	if opts.Earlier || file.SawPipeEnd() {
		o.nextOldItem, o.stopRereading = iter.Pull(input.Boards(o.job.Names, opts))
	}
}

func (o *oldRecords) close() {
	if o != nil && o.stopRereading != nil {
		o.stopRereading()
	}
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

// next returns what the old record of a board says. fault is why the board is bad now, if it is.
// It returns nil if this board and all later boards have to be answered. An error leaves the file as it is.
func (o *oldRecords) next(item *input.Item, number int64, fault error) (*results.Verdict, error) {
	if item.Fatal {
		return nil, fault
	}
	line, err := o.readLine()
	if err != nil {
		return nil, err
	}
	if line == "" {
		return nil, o.cut()
	}
	verdict, err := o.job.Format.Parse(line[:len(line)-1])
	if err != nil {
		return nil, fmt.Errorf("cannot resume: the output's record of board %d is damaged: %w", number, err)
	}
	isUnchanged := o.isUnchanged(item)
	switch {
	case !isUnchanged && o.addedFlag != "":
		return nil, fmt.Errorf("cannot resume: with %s, board %d is not the board that was answered; leave out --resume to start again", o.addedFlag, number)
	case !isUnchanged, verdict.Bad && fault == nil:
		return nil, o.cut()
	case !verdict.Bad && fault != nil:
		return nil, fmt.Errorf("cannot resume: board %d has an answer, but is now refused: %w", number, fault)
	}
	o.goodSize += int64(len(line))
	return &verdict, nil
}

// cut ends the pairing, and drops what the file has beyond the records that are right.
func (o *oldRecords) cut() error {
	o.close()
	return o.job.File.Cut(o.goodSize)
}

// isUnchanged reports whether the earlier run read the same item at this place. The messages
// of faults must agree, since a record quotes them: a cell that was cut to "3" is not "33".
func (o *oldRecords) isUnchanged(now *input.Item) bool {
	if o.nextOldItem == nil {
		return true
	}
	was, ok := o.nextOldBoard()
	sameFault := fmt.Sprint(was.Err) == fmt.Sprint(now.Err)
	return ok && sameFault && was.Board == now.Board && was.ID == now.ID && reflect.DeepEqual(was.Keys, now.Keys)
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
	return o.cut()
}

// hadMoreBoards reports whether a pipe that was cut off gave the earlier run more boards than the whole input has.
func (o *oldRecords) hadMoreBoards() bool {
	if o.nextOldItem == nil || o.addedFlag != "" {
		return false
	}
	_, ok := o.nextOldBoard()
	return ok
}
