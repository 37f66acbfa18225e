package search

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"
)

// MarshalJSON writes depth, and those of target, target_only, moves (for Line),
// each_move, each_steps and timeout that are set. Explain has no key.
func (q Query) MarshalJSON() ([]byte, error) {
	keys := struct {
		Depth      any    `json:"depth"`
		Target     int    `json:"target,omitempty"`
		TargetOnly bool   `json:"target_only,omitempty"`
		Moves      bool   `json:"moves,omitempty"`
		EachMove   bool   `json:"each_move,omitempty"`
		EachSteps  bool   `json:"each_steps,omitempty"`
		Timeout    string `json:"timeout,omitempty"`
	}{q.Depth, q.Target, q.TargetOnly, q.Line, q.EachMove, q.EachSteps, ""}
	if q.Depth == Unlimited {
		keys.Depth = "unlimited"
	}
	if q.Timeout != 0 {
		keys.Timeout = q.Timeout.String()
	}
	return json.Marshal(keys)
}

// UnmarshalJSON reads the keys that MarshalJSON writes. A field whose key is missing stays as it was,
// so set the defaults first. An unknown key or a bad value changes nothing, and its error wraps ErrInvalid.
func (q *Query) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(data) {
		return invalid(`the query must be an object, such as {"depth": 8}`)
	}
	next := *q
	var seen []string
	for decoder.More() {
		// The text is valid, so neither call fails. An array or an object shows by its first token.
		name, _ := decoder.Token()
		value, _ := decoder.Token()
		key, _ := name.(string)
		if slices.Contains(seen, key) {
			return invalid("the query has %q twice", key)
		}
		seen = append(seen, key)
		want, ok := next.setKey(key, value)
		switch {
		case want == "":
			return invalid("the query has the unknown key %.40q: use depth, target, target_only, moves, each_move, each_steps or timeout", key)
		case !ok:
			return invalid("the query's %q must be %s", key, want)
		}
	}
	*q = next
	return nil
}

// setKey stores a key's value in q, and reports whether the value is valid.
// want describes a valid value, and is "" for an unknown key.
func (q *Query) setKey(key string, value json.Token) (want string, ok bool) {
	switch key {
	case "depth":
		q.Depth, ok = wholeNumber(value)
		if value == "unlimited" {
			q.Depth, ok = Unlimited, true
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
