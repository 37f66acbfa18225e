# Run by scripts/release.sh, which first writes build/extras.
version: 2
project_name: tilemax

builds:
  - main: ./cmd/tilemax
    env: [CGO_ENABLED=0]
    # The oldest processors of each kind: kernels are chosen at run time.
    targets: [linux_amd64_v1, linux_arm64_v8.0, darwin_amd64_v1, darwin_arm64_v8.0, windows_amd64_v1, windows_arm64_v8.0]
    flags: [-trimpath]
    mod_timestamp: "946684800" # the time of the other files, below
    # -w drops DWARF but keeps the symbols, which pprof needs to disassemble.
    ldflags: ["-w -X main.version={{ .Version }}"]

archives:
  - name_template: "tilemax_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    format_overrides: [{ goos: windows, formats: [zip] }]
    # With one time and owner for every file, the same source gives the same checksums.
    builds_info: &fixed { owner: root, group: root, mtime: "2000-01-01T00:00:00Z" }
    files:
      - { src: LICENSE, info: *fixed }
      - { src: README.md, info: *fixed }
      - { src: build/extras, dst: ., info: *fixed }

checksum:
  name_template: SHA256SUMS
snapshot:
  version_template: '{{ envOrDefault "VERSION" .Version }}'
release:
  disable: true
