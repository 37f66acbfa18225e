// Package profiling records a run's CPU profile, heap profile and execution
// trace, and serves live profiles. It touches only the files and the address
// that it is given.
package profiling

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"

	"github.com/tilemax/tilemax/internal/output"
)

// Options says what to record. An empty field is off.
type Options struct {
	// CPU, Heap and Trace are the files to write.
	CPU, Heap, Trace string
	// Addr is where to serve live profiles: "host:port", or ":port" for loopback.
	Addr string
	// InUse names the files that the run reads or writes, which may not exist yet.
	// A profile is refused if it is one of them under any name.
	InUse []string
	// Streams are open files that are protected in the same way.
	Streams []*os.File
}

// Session is a recording in progress.
type Session struct {
	cpu, heap, trace *sink
	server           *server
	stops            []func()
}

// Start begins recording. If a file or the address is refused, no file is changed or left behind.
func Start(opts Options) (_ *Session, err error) {
	s := new(Session)
	defer func() {
		if err != nil {
			s.halt()
			for _, out := range s.sinks() {
				out.abandon()
			}
		}
	}()
	if opts.Addr != "" {
		s.server, err = serve(opts.Addr)
		if err != nil {
			return nil, fmt.Errorf("cannot serve profiles: %w", err)
		}
		s.stops = append(s.stops, s.server.close)
	}
	if err := s.open(opts); err != nil {
		return nil, err
	}
	if s.cpu != nil {
		if err := pprof.StartCPUProfile(s.cpu); err != nil {
			return nil, s.cpu.blame(err)
		}
		s.stops = append(s.stops, pprof.StopCPUProfile)
	}
	if s.trace != nil {
		if err := trace.Start(s.trace); err != nil {
			return nil, s.trace.blame(err)
		}
		s.stops = append(s.stops, trace.Stop)
	}
	return s, nil
}

// open creates the files before it compares them, so that two names for a file
// that does not exist yet are caught too. It empties them only after that.
func (s *Session) open(opts Options) (err error) {
	s.cpu, err = openSink("CPU profile", opts.CPU)
	if err != nil {
		return err
	}
	s.heap, err = openSink("heap profile", opts.Heap)
	if err != nil {
		return err
	}
	s.trace, err = openSink("trace", opts.Trace)
	if err != nil {
		return err
	}
	var taken []os.FileInfo
	for _, name := range opts.InUse {
		if info, err := os.Stat(name); err == nil {
			taken = append(taken, info)
		}
	}
	for _, stream := range opts.Streams {
		if info, err := stream.Stat(); err == nil {
			taken = append(taken, info)
		}
	}
	for _, out := range s.sinks() {
		if output.Overwrites(out.file.Name(), taken...) {
			return out.blame(fmt.Errorf("this command also uses %s; give it a file of its own", out.file.Name()))
		}
		taken = append(taken, out.info)
	}
	for _, out := range s.sinks() {
		if err := out.empty(); err != nil {
			return out.blame(err)
		}
	}
	return nil
}

// URL is the page of live profiles, or "" if none is served.
func (s *Session) URL() string {
	if s.server == nil {
		return ""
	}
	return s.server.url
}

// Stop ends the recording and completes the files. Call it once.
func (s *Session) Stop() error {
	s.halt()
	var errs []error
	if s.heap != nil {
		runtime.GC() // the profile shows the heap as of the last collection
		s.heap.remember(pprof.Lookup("allocs").WriteTo(s.heap, 0))
	}
	for _, out := range s.sinks() {
		errs = append(errs, out.close())
	}
	return errors.Join(errs...)
}

func (s *Session) halt() {
	for _, stop := range s.stops {
		stop()
	}
}

func (s *Session) sinks() []*sink {
	var open []*sink
	for _, out := range []*sink{s.cpu, s.heap, s.trace} {
		if out != nil {
			open = append(open, out)
		}
	}
	return open
}
