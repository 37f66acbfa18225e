package cases

import (
	"context"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/search"
)

// rounds is how many cases should expose each model. A real program differs
// from the model in its details, so one is not enough.
const rounds = 6

// reuseWork is how many cells a model may slide, for each move of depth, to see
// whether the cases chosen for others expose it too. After that it adds its own.
const reuseWork = 15_000

// candidate is a case with its right answer, if the problem is to search.
type candidate struct {
	problem.Case
	right search.Result
}

// coveredModel is a model, and how well it is covered.
type coveredModel struct {
	model     fault.Model
	engine    fault.Engine
	witnesses []*candidate // the cases that expose it and have not been offered yet
	effort    int          // how many boards it took to find them
	tried     int          // how many of the chosen cases it has played
	exposed   int          // how many of those it got wrong
}

// cover returns at most room boards that, with the given ones, expose each model
// once, then each twice, and so on.
func (s *Suite) cover(ctx context.Context, pool, given []grid.Grid, room int) ([]grid.Grid, error) {
	candidates, err := s.solve(ctx, s.casesOf(slices.Concat(given, pool)))
	if err != nil {
		return nil, err
	}
	families := families(s.problem.Models())
	if err := s.each(ctx, len(families), func(i int) error {
		return s.findWitnesses(ctx, s.random(witnessStream, i), families[i], candidates[len(given):])
	}); err != nil {
		return nil, err
	}
	models := slices.Concat(families...)
	for _, m := range models {
		name := m.model.String()
		for _, c := range m.witnesses {
			s.found[name] = append(s.found[name], c.Case)
		}
	}
	// The rarest go first: their witnesses are delicate boards, which expose many others too.
	slices.SortStableFunc(models, func(a, b *coveredModel) int { return b.effort - a.effort })

	var boards []grid.Grid
	chosen := slices.Clone(candidates[:len(given)])
	budget := reuseWork * max(s.problem.Depth, 1)
	for round := 1; round <= rounds; round++ {
		for _, m := range models {
			if len(boards) == room || ctx.Err() != nil {
				return boards, ctx.Err()
			}
			m.witnesses = slices.DeleteFunc(m.witnesses, func(c *candidate) bool { return slices.Contains(chosen, c) })
			for ; len(m.witnesses) > 0 && m.exposed < round && m.tried < len(chosen) && m.engine.Work < budget; m.tried++ {
				if s.exposes(&m.engine, &m.model, chosen[m.tried]) {
					m.exposed++
				}
			}
			if len(m.witnesses) > 0 && m.exposed < round {
				chosen, boards = append(chosen, m.witnesses[0]), append(boards, m.witnesses[0].Case[0].Grid)
			}
		}
	}
	return boards, nil
}

// families groups the models that need cases: those that differ only in their direction go together.
func families(models []fault.Model) [][]*coveredModel {
	type kind struct {
		mistake, variant string
		everywhere       bool
	}
	var all [][]*coveredModel
	index := map[kind]int{}
	for _, model := range models {
		if model.Minor || model.Edge {
			continue
		}
		key := kind{model.Mistake, model.Variant, model.Where == ""}
		if _, ok := index[key]; !ok {
			index[key], all = len(all), append(all, nil)
		}
		all[index[key]] = append(all[index[key]], &coveredModel{model: model})
	}
	return all
}

func (s *Suite) candidate(ctx context.Context, c problem.Case) (*candidate, error) {
	right, err := s.solver.Solve(ctx, c[0].Board(), search.Query{Depth: s.problem.Depth, Line: true})
	return &candidate{c, right}, err
}

func (s *Suite) solve(ctx context.Context, list []problem.Case) ([]*candidate, error) {
	solved := make([]*candidate, len(list))
	return solved, s.each(ctx, len(list), func(i int) (err error) {
		solved[i], err = s.candidate(ctx, list[i])
		return err
	})
}

// exposes reports whether a model surely gets a case wrong, in the way that it tends to.
func (s *Suite) exposes(engine *fault.Engine, model *fault.Model, c *candidate) bool {
	if !s.problem.OneMove() {
		return engine.Misses(model, c.Case[0].Grid, s.problem.Depth, c.right.Tile, c.right.Line)
	}
	return slices.ContainsFunc(c.Case, func(task problem.Task) bool {
		return !slices.Equal(engine.Move(model, task.Grid, task.Move).Cells, engine.Move(&fault.Model{}, task.Grid, task.Move).Cells)
	})
}
