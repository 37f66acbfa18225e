package main

import (
	"encoding/json"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

// ci.sh tests the real program. These need no compiler for WebAssembly, and no browser.

func TestThePageHoldsItsProgramAsText(t *testing.T) {
	want := program{Script: `"</script><!--" PROGRAM`, Wasm: []byte{0, 255}}
	files, err := assemble(want)
	if err != nil {
		t.Fatal(err)
	}
	for name, pattern := range map[string]string{pageName: `id="program">(.*?)</script>`, moduleName: `const program = (.*);`} {
		var got program
		match := regexp.MustCompile(pattern).FindSubmatch(files[name])
		if match == nil || json.Unmarshal(match[1], &got) != nil || got.Script != want.Script || string(got.Wasm) != string(want.Wasm) {
			t.Errorf("%s holds the program %q", name, match)
		}
	}
	if strings.Contains(string(files[moduleName]), `from "#`) {
		t.Error("the module imports a file of the page")
	}
}

func TestServing(t *testing.T) {
	h := handler(map[string][]byte{pageName: []byte("page"), moduleName: []byte("module")})
	for path, want := range map[string]string{"/": "page", "/tilemax.html": "page", "/tilemax.mjs": "module", "/go.mod": "404 page not found\n"} {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest("GET", path, nil))
		if got := w.Body.String(); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
