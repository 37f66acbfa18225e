package cases

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// Coverage says which tests kill each mistake: a program that has it fails them.
type Coverage []kills

// kills is how one mistake fares. Tests count from 1.
type kills struct {
	variants []fault.Model
	// usual kill the first variant, and others the variants that get past those.
	usual, others []int
	survivors     []fault.Model
}

// mistakes returns a Coverage with no kills yet.
func (s *Suite) mistakes() Coverage {
	var all Coverage
	for _, model := range s.problem.Models() {
		if model.Minor {
			continue
		}
		i := slices.IndexFunc(all, func(k kills) bool { return k.variants[0].Mistake == model.Mistake })
		if i < 0 {
			i, all = len(all), append(all, kills{})
		}
		all[i].variants = append(all[i].variants, model)
	}
	return all
}

// Untested says how much a run of the suite's first cases leaves out.
func (s *Suite) Untested(ctx context.Context, count int) (note string, err error) {
	list := make([]problem.Case, count)
	for i := range list {
		if list[i], err = s.Case(ctx, i); err != nil {
			return "", err
		}
	}
	c, err := s.coverage(ctx, list)
	mistakes, survivors, variants := c.count()
	return fmt.Sprintf("this short run left %d of %d modelled mistakes untested, and %d of their %d variants; the default is %d cases",
		mistakes, len(c), survivors, variants, Default), err
}

// coverage plays the models on some cases.
func (s *Suite) coverage(ctx context.Context, list []problem.Case) (Coverage, error) {
	tests, err := s.solve(ctx, list)
	if err != nil {
		return nil, err
	}
	all := s.mistakes()
	return all, s.each(ctx, len(all), func(i int) error {
		var engine fault.Engine
		k := &all[i]
		for v, model := range k.variants {
			killedBy := func(test int) bool { return ctx.Err() == nil && s.kills(&engine, &model, tests[test-1]) }
			killed := v > 0 && slices.ContainsFunc(slices.Concat(k.usual, k.others), killedBy)
			for test := 1; test <= len(tests) && (v == 0 || !killed); test++ {
				switch {
				case !killedBy(test):
				case v == 0:
					k.usual, killed = append(k.usual, test), true
				default:
					k.others, killed = append(k.others, test), true
				}
			}
			if !killed {
				k.survivors = append(k.survivors, model)
			}
		}
		slices.Sort(k.others)
		return nil
	})
}

// kills is exposes, but also sees a model err against its tendency. Playing a
// large board in full is too much work beyond five moves.
func (s *Suite) kills(engine *fault.Engine, model *fault.Model, c *candidate) bool {
	if exposed := s.exposes(engine, model, c); exposed || s.problem.OneMove() || s.problem.NeedsPruning && c.Side() > grid.Small {
		return exposed
	}
	tile, known := engine.Best(model, c.Case[0].Grid, s.problem.Depth)
	return known && tile != c.right.Tile
}

// count returns how many mistakes survive in every variant, how many variants survive, and how many there are.
func (c Coverage) count() (mistakes, survivors, variants int) {
	for _, k := range c {
		survivors, variants = survivors+len(k.survivors), variants+len(k.variants)
		if len(k.survivors) == len(k.variants) {
			mistakes++
		}
	}
	return mistakes, survivors, variants
}

const scope = "note: this report speaks only of the modelled mistakes; a program with another mistake may pass every test"

// String lists each mistake with the tests that kill it, and then what survives.
func (c Coverage) String() string {
	var killed, survived strings.Builder
	for _, k := range c {
		mistake := k.variants[0].Mistake
		if len(k.survivors) == len(k.variants) {
			fmt.Fprintf(&survived, "  %s\n", mistake)
			continue
		}
		var by []string
		if len(k.usual) > 0 {
			by = append(by, "by "+numbers(k.usual))
		}
		if len(k.others) > 0 {
			by = append(by, "in rarer variants by "+numbers(k.others))
		}
		fmt.Fprintf(&killed, "  %s\n      %s\n", mistake, strings.Join(by, "; "))
		if len(k.survivors) > 0 {
			fmt.Fprintf(&survived, "  %s\n      in %d of %d variants, such as: %s\n", mistake, len(k.survivors), len(k.variants), k.survivors[0].Form())
		}
	}
	mistakes, survivors, variants := c.count()
	if survivors == 0 {
		survived.WriteString("  nothing\n")
	}
	return fmt.Sprintf("killed: %d of %d mistakes, and %d of their %d variants\n%s\n%s\nsurvives:\n%s",
		len(c)-mistakes, len(c), variants-survivors, variants, &killed, scope, &survived)
}

func numbers(tests []int) string { return strings.Trim(fmt.Sprint(tests), "[]") }
