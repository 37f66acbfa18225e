package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var program = []file{{"tilemax", 0o755, []byte("code")}}

func TestTarKeepsTheProgramExecutable(t *testing.T) {
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(packTar("v1", program))))))
	header := must(r.Next())
	if data := must(io.ReadAll(r)); header.Name != "v1/tilemax" || header.Mode != 0o755 || string(data) != "code" {
		t.Errorf("got %s, mode %o, holding %q", header.Name, header.Mode, data)
	}
}

func TestZipHoldsTheProgram(t *testing.T) {
	archive := must(packZip("v1", program))
	r := must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
	if data := must(fs.ReadFile(r, "v1/tilemax")); string(data) != "code" {
		t.Errorf("got %q", data)
	}
}

func TestLicencesCoverTheLinkedModules(t *testing.T) {
	t.Chdir("../..")
	if text := string(must(licences("linux", "amd64"))); !strings.Contains(text, "==== github.com/spf13/cobra: LICENSE") {
		t.Errorf("cobra's licence is missing from %d bytes", len(text))
	}
}

func TestBadArguments(t *testing.T) {
	t.Chdir("../..")
	if check("v1.0.0", allTargets) != nil || check("v1 -X a=b", nil) == nil || check("v1", []string{"linux"}) == nil {
		t.Error("check should pass a good release, and refuse a bad version or target")
	}
}
