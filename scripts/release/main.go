// Command release builds static archives of tilemax, with their checksums. Run it at the top of the checkout:
//
//	go run ./scripts/release [-version v1.2.3] [-o dist] [OS/ARCH...]
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the `name` of the release (default: what git describe says)")
	dist := flag.String("o", "dist", "the `directory` to write")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if *version == "" {
		*version = describe()
	}
	if err := release(*version, *dist, targets); err != nil {
		log.Fatal(err)
	}
}

func describe() string {
	name, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
	if err != nil {
		return "devel"
	}
	return string(bytes.TrimSpace(name))
}

func check(version string, targets []string) error {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("version %q cannot be part of a file name", version)
	}
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("there is no target %q: choose from %s", target, strings.Join(allTargets, ", "))
		}
	}
	if _, err := os.Stat("cmd/tilemax"); err != nil {
		return errors.New("run this at the top of the checkout")
	}
	return nil
}

func release(version, dist string, targets []string) error {
	if err := check(version, targets); err != nil {
		return err
	}
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "tilemax-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	b := builder{version: version, work: work}
	common, err := b.commonFiles()
	if err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		own, err := b.targetFiles(system, arch)
		if err != nil {
			return err
		}
		folder := strings.Join([]string{"tilemax", version, system, arch}, "_")
		pack, name := packTar, folder+".tar.gz"
		if system == "windows" {
			pack, name = packZip, folder+".zip"
		}
		archive, err := pack(folder, slices.Concat(own, common))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name), archive, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dist, name))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o666)
}
