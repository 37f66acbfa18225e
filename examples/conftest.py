import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def tilemax_on_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    build = ["go", "build", "-o", folder, "../cmd/tilemax"]
    subprocess.run(build, cwd=Path(__file__).parent, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield
