"""Puts the `tilemax` command into the wheel, and names the wheel's version and platform.

By default the command is built with Go, for this machine. scripts/release.sh sets:

    TILEMAX_VERSION    the release's name
    TILEMAX_PROGRAM    a command that is built already
    TILEMAX_TARGET     that command's system and processor, such as linux_arm64
    TILEMAX_LICENSES   the licences of the code that is linked in
"""

from __future__ import annotations

import os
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
        """Keep a release's name such as v1.2.3. Any other name becomes a local version."""
        name = os.environ.get("TILEMAX_VERSION", "source")
        if re.fullmatch(r"v?\d+(\.\d+)+", name):
            metadata["version"] = name.removeprefix("v")
        else:
            metadata["version"] = "0+" + ".".join(re.findall(r"[a-z0-9]+", name.lower()))


class CommandHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if "TILEMAX_PROGRAM" in os.environ:
            program = Path(os.environ["TILEMAX_PROGRAM"]).resolve()
            platform = PLATFORMS[os.environ["TILEMAX_TARGET"]]
        else:
            is_editable = version == "editable"
            folder = Path(self.root, "src/tilemax/bin") if is_editable else Path(self._scratch.name)
            program = build_command(folder)
            platform = re.sub(r"[-.]", "_", sysconfig.get_platform())

        # The package runs a copy of its own, so it never has to find, or trust, the one on PATH.
        build_data["force_include"][str(program)] = f"tilemax/bin/{program.name}"
        build_data["shared_scripts"][str(program)] = program.name
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform}"
        for licence in REPOSITORY / "LICENSE", os.environ.get("TILEMAX_LICENSES"):
            if licence:
                path = Path(licence).resolve()
                build_data["extra_metadata"][str(path)] = path.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def build_command(folder: Path) -> Path:
    if not (REPOSITORY / "go.mod").is_file():
        raise RuntimeError("building tilemax needs the whole repository, not only python/")
    if shutil.which("go") is None:
        raise RuntimeError(
            "building tilemax needs Go on PATH: install Go, or use a release's wheel"
        )
    program = folder / ("tilemax.exe" if os.name == "nt" else "tilemax")
    subprocess.run(
        ["go", "build", "-trimpath", "-ldflags=-w", "-o", program, "./cmd/tilemax"],
        cwd=REPOSITORY,
        env={**os.environ, "CGO_ENABLED": "0"},
        check=True,
    )
    return program
