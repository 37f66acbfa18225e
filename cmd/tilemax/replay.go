package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/replay"
	"github.com/tilemax/tilemax/search"
)

type replayFlags struct {
	input      inputFlags
	solver     solverFlags
	depth      depthFlag
	moves, svg string
}

func newReplayCommand() *cobra.Command {
	f := replayFlags{depth: 5}
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Show the best line, or a given one, board by board",
		Long: `Replay reads one board from a file or standard input, and shows it after each
move of the best line. A star marks each tile that a move has just made. The
boards are in colour at a terminal, and plain in a pipe or with NO_COLOR set.`,
		Example: `  printf '3\n2 2 2\n4 4 4\n8 8 8\n' | tilemax replay
  tilemax replay --moves LLU --svg line.svg board.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().Var(&f.depth, "depth", "moves allowed for the best line")
	cmd.Flags().StringVar(&f.moves, "moves", "", "play this `LINE`, such as LLU, and not the best one")
	cmd.Flags().StringVar(&f.svg, "svg", "", "also draw the boards in `FILE`; - prints the picture alone")
	f.input.add(cmd)
	f.solver.add(cmd)
	return profiled(cmd)
}

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	line, err := board.ParseLine(f.moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	if cmd.Flags().Changed("depth") && len(line) > int(f.depth) {
		return fmt.Errorf("--moves: the line has %d moves, but --depth allows %d", len(line), f.depth)
	}
	config, err := f.solver.config()
	if err != nil {
		return err
	}
	solver, err := search.New(config)
	if err != nil {
		return err
	}
	defer solver.Close()
	name := append(args, "-")[0]
	b, err := f.read(cmd, name)
	if err != nil {
		return err
	}

	var unproved error
	if !cmd.Flags().Changed("moves") {
		result, err := solver.Solve(cmd.Context(), b, search.Query{Depth: int(f.depth), Line: true})
		if errors.Is(err, search.ErrMemory) {
			cmd.PrintErrf("%v: the answer is %d..%d, and the line is not proved best\n", err, result.Tile, result.Bound)
			unproved = exitUnproved
		} else if err != nil {
			return err
		}
		line = result.Line
	}
	return cmp.Or(f.show(replay.Play(b, line), name), unproved)
}

// read returns the input's only board.
func (f *replayFlags) read(cmd *cobra.Command, name string) (board.Board, error) {
	opts, err := f.input.options()
	if err != nil {
		return board.Board{}, err
	}
	opts.DefaultDepth = opts.DefaultDepth && !cmd.Flags().Changed("moves")
	var b board.Board
	if err := unlessInterrupted(cmd.Context(), func() (err error) {
		b, err = replay.OnlyBoard(input.Boards([]string{name}, opts))
		return err
	}); err != nil {
		return board.Board{}, err
	}
	return b, nil
}

func (f *replayFlags) show(strip replay.Strip, inputName string) error {
	if f.svg == "-" {
		return strip.WriteSVG(os.Stdout)
	}
	if f.svg != "" {
		if err := strip.SaveSVG(f.svg, inputName); err != nil {
			return fmt.Errorf("--svg: %w", err)
		}
	}
	return strip.WriteText(os.Stdout, replay.WantsColour(os.Stdout))
}
