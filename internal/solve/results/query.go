package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/tilemax/tilemax/search"
)

// ParseQuery returns q with the keys of a JSON object, such as
// {"depth": 8, "moves": true}, in place of its own values.
func ParseQuery(text []byte, q search.Query) (search.Query, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(text) {
		return q, errors.New(`the query must be an object, such as {"depth": 8}`)
	}
	var seen []string
	for decoder.More() {
		// The text is valid, so neither call fails. An array or an object shows by its first token.
		name, _ := decoder.Token()
		value, _ := decoder.Token()
		key, _ := name.(string)
		if slices.Contains(seen, key) {
			return q, fmt.Errorf("the query has %q twice", key)
		}
		seen = append(seen, key)
		want, ok := setKey(&q, key, value)
		switch {
		case want == "":
			return q, fmt.Errorf("the query has the unknown key %.40q: use depth, target, target_only, moves, each_move, each_steps or timeout", key)
		case !ok:
			return q, fmt.Errorf("the query's %q must be %s", key, want)
		}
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

// setKey stores a key's value in q, and reports whether the value is valid.
// want describes a valid value, and is "" for an unknown key.
func setKey(q *search.Query, key string, value json.Token) (want string, ok bool) {
	switch key {
	case "depth":
		q.Depth, ok = wholeNumber(value)
		if value == "unlimited" {
			q.Depth, ok = search.Unlimited, true
		}
		return `a number of moves from 0 up, or "unlimited"`, ok && q.Depth >= 0
	case "target":
		q.Target, ok = wholeNumber(value)
		return "a tile: a whole number from 1 up", ok && q.Target >= 1
	case "timeout":
		text, _ := value.(string)
		timeout, err := time.ParseDuration(text)
		q.Timeout = timeout
		return `a time such as "50ms", or "0s" for no limit`, err == nil && timeout >= 0
	case "target_only":
		q.TargetOnly, ok = value.(bool)
	case "moves":
		q.Line, ok = value.(bool)
	case "each_move":
		q.EachMove, ok = value.(bool)
	case "each_steps":
		q.EachSteps, ok = value.(bool)
	default:
		return "", false
	}
	return "true or false", ok
}

// wholeNumber takes 8.0 too, which is how a data frame's column of floats is written.
func wholeNumber(value json.Token) (int, bool) {
	number, _ := value.(json.Number)
	if n, err := strconv.Atoi(number.String()); err == nil {
		return n, true
	}
	x, err := number.Float64()
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) <= min(math.MaxInt, 1<<53)
}
