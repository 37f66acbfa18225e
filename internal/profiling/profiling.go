// Package profiling records a run's CPU profile, heap profile and execution
// trace, and serves live profiles. It touches only the files and the address
// that it is given.
package profiling

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	_ "net/http/pprof" // registers its pages under livePath
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/output"
)

const livePath = "/debug/pprof/"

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
	// URL is the page of live profiles, or "" if none is served.
	URL      string
	listener net.Listener
	profiles []*profile
}

// profile is one file, and how to record it.
type profile struct {
	kind, path string
	start      func(io.Writer) error
	stop       func(io.Writer)

	file    *os.File
	created bool
	err     error // of the first failed write, which the runtime would drop
}

// Start begins recording. If a file or the address is refused, no file is changed or left behind.
func Start(opts Options) (*Session, error) {
	s := &Session{profiles: slices.DeleteFunc([]*profile{
		{kind: "CPU profile", path: opts.CPU, start: pprof.StartCPUProfile, stop: func(io.Writer) { pprof.StopCPUProfile() }},
		{kind: "trace", path: opts.Trace, start: trace.Start, stop: func(io.Writer) { trace.Stop() }},
		{kind: "heap profile", path: opts.Heap, start: func(io.Writer) error { return nil }, stop: writeHeap},
	}, func(p *profile) bool { return p.path == "" })}

	if err := s.open(opts); err != nil {
		for _, p := range s.profiles {
			_ = p.file.Close() // it may be nil
			if p.created {
				_ = os.Remove(p.path)
			}
		}
		return nil, err
	}
	for _, p := range s.profiles {
		if info, err := p.file.Stat(); err == nil && info.Mode().IsRegular() {
			p.err = p.file.Truncate(0)
		}
		if err := p.start(p); err != nil {
			return nil, errors.Join(p.blame(err), s.Stop())
		}
	}
	return s, nil
}

// open creates the files before it compares them, so that two names for a file
// that does not exist yet are caught too. It leaves their contents alone.
func (s *Session) open(opts Options) error {
	for _, p := range s.profiles {
		_, err := os.Lstat(p.path)
		p.created = errors.Is(err, fs.ErrNotExist)
		p.file, err = os.OpenFile(p.path, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return p.blame(err)
		}
	}
	var taken []fs.FileInfo
	take := func(info fs.FileInfo, err error) {
		if err == nil {
			taken = append(taken, info)
		}
	}
	for _, name := range opts.InUse {
		take(os.Stat(name))
	}
	for _, stream := range opts.Streams {
		take(stream.Stat())
	}
	for _, p := range s.profiles {
		if output.Overwrites(p.path, taken...) {
			return p.blame(fmt.Errorf("this command also uses %s; give it a file of its own", p.path))
		}
		take(p.file.Stat())
	}
	if opts.Addr == "" {
		return nil
	}
	return s.serve(opts.Addr)
}

// serve has a mux of its own, so that no other page of the default mux is ever exposed.
func (s *Session) serve(addr string) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil || port == "" {
		return fmt.Errorf("cannot serve profiles: %q is not an address such as :6060 or localhost:6060", addr)
	}
	s.listener, err = net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return fmt.Errorf("cannot serve profiles: %w", err)
	}
	s.URL = "http://" + s.listener.Addr().String() + livePath
	mux := http.NewServeMux()
	mux.Handle("/{$}", http.RedirectHandler(livePath, http.StatusFound))
	mux.Handle(livePath, http.DefaultServeMux)
	server := http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(s.listener) }() // it ends when the listener is closed
	return nil
}

// Stop ends the recording and completes the files. Call it once.
func (s *Session) Stop() error {
	if s.listener != nil {
		_ = s.listener.Close()
	}
	var errs []error
	for _, p := range s.profiles {
		p.stop(p)
		if err := cmp.Or(p.err, p.file.Close()); err != nil {
			errs = append(errs, p.blame(err))
		}
	}
	return errors.Join(errs...)
}

func writeHeap(w io.Writer) {
	runtime.GC()                             // the profile shows the heap as of the last collection
	_ = pprof.Lookup("allocs").WriteTo(w, 0) // the profile keeps a failed write
}

func (p *profile) Write(data []byte) (int, error) {
	n, err := p.file.Write(data)
	p.err = cmp.Or(p.err, err)
	return n, err
}

func (p *profile) blame(err error) error { return fmt.Errorf("cannot write the %s: %w", p.kind, err) }
