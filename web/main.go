// Command web builds the page and the JavaScript module, or serves them. Run it in the checkout:
//
//	go run ./web -o DIR
//	go run ./web [-addr localhost:2048]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "", "write "+pageName+", "+moduleName+" and "+typesName+" into this `directory`, and serve nothing")
	addr := flag.String("addr", "localhost:2048", "the `address` to serve the page on")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("%q is not a flag: to write the files, use -o DIR", flag.Arg(0))
	}
	files, err := build()
	switch {
	case err != nil:
	case *dir != "":
		err = write(*dir, files)
	default:
		err = serve(*addr, files)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range []string{pageName, moduleName, typesName} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, files[name], 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

func serve(addr string, files map[string][]byte) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w: choose another address with -addr", err)
	}
	fmt.Printf("The page is at http://%s/ (Ctrl-C ends this)\n", listener.Addr())
	return http.Serve(listener, handler(files))
}

func handler(files map[string][]byte) http.Handler {
	mux := http.NewServeMux()
	for pattern, name := range map[string]string{"{$}": pageName, pageName: pageName, moduleName: moduleName} {
		mux.HandleFunc("GET /"+pattern, func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(files[name]))
		})
	}
	return mux
}
