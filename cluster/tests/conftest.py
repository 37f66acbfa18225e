from pathlib import Path

import pytest
import trial


@pytest.fixture(scope="session")
def tilemax(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return trial.build_tilemax(tmp_path_factory.mktemp("build"))
