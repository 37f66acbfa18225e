package solve

import (
	"fmt"
	"math/bits"

	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// queries has the queries of a part's records, by their text. Records that spell a query alike share it, and so can share lanes.
type queries map[string]*search.Query

// of returns the job's query, with the keys of a record's own query in it.
func (known queries) of(j *Job, text []byte) (*search.Query, error) {
	if q, ok := known[string(text)]; ok {
		return q, nil
	}
	q, err := results.ParseQuery(text, j.Query)
	if err != nil {
		return nil, err
	}
	if err := j.Fit(&q); err != nil {
		return nil, err
	}
	known[string(text)] = &q
	return &q, nil
}

// Fit makes a query ask for no more than the job's records show, or says why the job cannot answer it.
func (j *Job) Fit(q *search.Query) error {
	if j.Input.Exponents && bits.OnesCount(uint(q.Target)) > 1 {
		return fmt.Errorf("the target %d is no power of two: a target is a tile, such as 2048, also with --exponents", q.Target)
	}
	return j.Format.Fit(q)
}
