package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tilemax/tilemax/internal/judge"
	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/output"
)

type checkFlags struct {
	judge.Options
	suiteFlags
	format, save string
}

func newCheckCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [flags] SOURCE | -- CMD [ARGS...]",
		Short: "Judge your own solution, and find a small board that it gets wrong",
		Long: `Check runs your program once for each case, with the judge's input on standard
input. The cases are chosen to expose the known mistakes. The first failure is
shrunk to a small board, and the likely mistake is named if it can be told.

Give it a source file in C, C++, Python, Java, JavaScript, Go or Rust, which it
builds once, or any command after --. The problem is BOJ 12100 unless --problem
names another.

The verdict is AC, WA, RE, TLE, OLE or CE. The exit status is 0 for AC, 1 for
any other verdict, and 2 if the program or its compiler cannot be started.

The program runs with your own rights, with no shell and no sandbox, so check
only code that you trust. Several copies run at once: see --workers.`,
		Example: `  tilemax check main.cpp
  tilemax check --problem 6109 --input-file input.txt Solution.java
  tilemax check --problem 12094 --time-limit 1s --save failed -- ./a.out`,
		RunE: f.run,
	}
	f.add(cmd)
	cmd.Flags().IntVar(&f.Cases, "cases", cases.Default, "number of cases")
	cmd.Flags().StringVar(&f.InputFile, "input-file", "", "also put the input in a file of this `NAME`, with each run in a folder of its own")
	cmd.Flags().DurationVar(&f.TimeLimit, "time-limit", 0, "wall time for each run, such as 1s (default 5s, and 10s for 12094)")
	cmd.Flags().StringVar(&f.format, "format", "text", "the report's `form`: text or json")
	cmd.Flags().StringVar(&f.save, "save", "", "save a failing case in `DIR`, as .in and .out")
	return endsOnHangUp(hideExpertFlags(profiled(cmd)))
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("name the program to check, as in 'tilemax check main.cpp' or 'tilemax check -- ./a.out'")
	case f.Cases < 1:
		return fmt.Errorf("--cases: %d is too few: the least is 1", f.Cases)
	case cmd.Flags().Changed("time-limit") && f.TimeLimit <= 0:
		return fmt.Errorf("--time-limit: %v is not a positive time", f.TimeLimit)
	case f.format != "text" && f.format != "json":
		return fmt.Errorf("--format: unknown form %q: use text or json", f.format)
	case f.InputFile != "" && (!filepath.IsLocal(f.InputFile) || filepath.Clean(f.InputFile) == "."):
		return fmt.Errorf("--input-file: %q is not a file in the run's folder: use a name such as input.txt", f.InputFile)
	}
	p, solver, err := f.open()
	if err != nil {
		return err
	}
	defer solver.Close()

	f.Problem, f.Seed, f.Workers = p, f.seed, f.solver.workers
	f.Command, f.AsTyped = args, cmd.ArgsLenAtDash() == 0
	if term.IsTerminal(int(os.Stderr.Fd())) {
		f.Terminal = os.Stderr
	}
	report, err := judge.Check(cmd.Context(), solver, f.Options)
	if err != nil {
		return err
	}
	return f.deliver(cmd, report)
}

func (f *checkFlags) deliver(cmd *cobra.Command, report judge.Report) error {
	text := report.Text()
	if f.format == "json" {
		text = report.JSON()
	}
	// A reader that has gone away must not turn a failure into status 0.
	if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil && !closedPipe(err) {
		return err
	}
	if report.Verdict == judge.Accepted {
		cmd.PrintErr(report.Remarks())
		return nil
	}
	if f.save != "" && report.Verdict != judge.CompileError {
		path, err := report.Save(f.save)
		if err != nil {
			return fmt.Errorf("--save: %w", err)
		}
		cmd.PrintErrf("saved %s.in and %[1]s.out\n", output.Line(path))
	}
	return exitWrong
}
