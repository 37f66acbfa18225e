"""Puts the `tilemax` command into the wheel, and names the wheel's version and platform.

By default the command is built with Go, for this machine, and git gives the version.
scripts/release.sh sets:

    TILEMAX_VERSION    the release's name
    TILEMAX_PROGRAM    a command that is built already
    TILEMAX_TARGET     that command's system and processor, such as linux_arm64
    TILEMAX_LICENSES   the licences of the code that is linked in
"""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

REPOSITORY = Path(__file__).resolve().parents[1]
RELEASE = r"v?\d+(\.\d+)+"

# The command is static, so a Linux wheel suits any C library. Go needs macOS 12.
PLATFORMS = {
    "linux_amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux_arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin_amd64": "macosx_12_0_x86_64",
    "darwin_arm64": "macosx_12_0_arm64",
    "windows_amd64": "win_amd64",
    "windows_arm64": "win_arm64",
}


class VersionHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        name = os.environ.get("TILEMAX_VERSION")
        metadata["version"] = named_version(name) if name else source_version()


def named_version(name: str, base: str = "0") -> str:
    """Keep a release's name such as v1.2.3. Any other name becomes a local version."""
    if re.fullmatch(RELEASE, name):
        return name.removeprefix("v")
    return f"{base}+" + ".".join(re.findall(r"[a-z0-9]+", name.lower()))


def source_version() -> str:
    """Give each commit a higher version than its parents, so that pip sees an upgrade."""
    if not (REPOSITORY / ".git").exists() or shutil.which("git") is None:
        return named_version("source")
    name = output("git", "describe", "--tags", "--always", "--dirty")
    release = re.match(f"({RELEASE})-", name)
    commits = output("git", "rev-list", "--count", "HEAD")
    return named_version(name, f"{named_version(release[1]) if release else 0}.post{commits}")


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=REPOSITORY, text=True).strip()


class CommandHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if "TILEMAX_PROGRAM" in os.environ:
            program = Path(os.environ["TILEMAX_PROGRAM"]).resolve()
            tag = PLATFORMS[os.environ["TILEMAX_TARGET"]]
        else:
            is_editable = version == "editable"
            folder = Path(self.root, "src/tilemax/bin") if is_editable else Path(self._scratch.name)
            program, tag = build_command(folder)

        # The package runs a copy of its own, so it never has to find, or trust, the one on PATH.
        build_data["force_include"][str(program)] = f"tilemax/bin/{program.name}"
        build_data["shared_scripts"][str(program)] = program.name
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{tag}"
        for licence in REPOSITORY / "LICENSE", os.environ.get("TILEMAX_LICENSES"):
            if licence:
                path = Path(licence).resolve()
                build_data["extra_metadata"][str(path)] = path.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def build_command(folder: Path) -> tuple[Path, str]:
    """Build the command for this Python. Return its path, and the wheel's platform."""
    if not (REPOSITORY / "go.mod").is_file():
        raise RuntimeError("building tilemax needs the whole repository, not only python/")
    if shutil.which("go") is None:
        raise RuntimeError(
            "building tilemax needs Go on PATH: install Go, or use a release's wheel"
        )
    system, processor = output("go", "env", "GOOS", "GOARCH").split()
    tag = re.sub(r"[-.]", "_", sysconfig.get_platform())
    if tag.startswith("macosx"):  # Go and Python may differ, if one runs under Rosetta
        is_arm = tag.endswith("arm64") or platform.machine() == "arm64"
        system, processor = "darwin", "arm64" if is_arm else "amd64"
    if system == "darwin":  # Python's own name, such as macosx_11_1_arm64, may be no valid tag
        tag = PLATFORMS[f"darwin_{processor}"]
    program = folder / ("tilemax.exe" if os.name == "nt" else "tilemax")
    subprocess.run(
        ["go", "build", "-trimpath", "-ldflags=-w", "-o", program, "./cmd/tilemax"],
        cwd=REPOSITORY,
        env={**os.environ, "CGO_ENABLED": "0", "GOOS": system, "GOARCH": processor},
        check=True,
    )
    return program, tag
