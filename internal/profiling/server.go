package profiling

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"
)

// server serves live profiles from a mux of its own, so that nothing that
// another package puts on the default mux is ever exposed.
type server struct {
	url      string
	http     *http.Server
	listener net.Listener
}

func serve(addr string) (*server, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil || port == "" {
		return nil, fmt.Errorf("%q is not an address such as :6060 or localhost:6060", addr)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/{$}", http.RedirectHandler("/debug/pprof/", http.StatusFound))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/cmdline", pprof.Cmdline)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	s := &server{
		url:      "http://" + listener.Addr().String() + "/debug/pprof/",
		http:     &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second},
		listener: listener,
	}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

func (s *server) close() {
	_ = s.http.Close()
	_ = s.listener.Close() // Serve may not have taken it over yet
}
