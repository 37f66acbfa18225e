package results

import (
	"errors"

	"github.com/tilemax/tilemax/search"
)

// ParseQuery returns q with the keys of a JSON object, such as
// {"depth": 8, "moves": true}, in place of its own values.
func ParseQuery(text []byte, q search.Query) (search.Query, error) {
	if err := q.UnmarshalJSON(text); err != nil {
		return q, err
	}
	return q, CheckQuery(&q)
}

// CheckQuery finds the one fault that takes two keys to make: target_only with no target.
func CheckQuery(q *search.Query) error {
	if q.TargetOnly && q.Target == 0 {
		return errors.New(`--target-only and "target_only" need a target: add --target, or "target" to the board's query`)
	}
	return nil
}
