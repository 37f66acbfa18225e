"""The version and the platform of a wheel that is built from source."""

import importlib.util
import subprocess
from pathlib import Path

import pytest
from packaging.version import Version


@pytest.fixture
def hooks():
    path = Path(__file__).parents[1] / "hatch_build.py"
    spec = importlib.util.spec_from_file_location("hatch_build", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_each_commit_is_an_upgrade(hooks, tmp_path):
    def version_after(*args):
        git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]
        subprocess.run([*git, *args], cwd=tmp_path, check=True)
        return Version(hooks.source_version())

    hooks.REPOSITORY = tmp_path
    versions = [Version(hooks.source_version())]
    subprocess.run(["git", "init", tmp_path], check=True)
    commit = ["commit", "--allow-empty", "--message=x"]
    for step in commit, commit, ["tag", "v1.2.3"], commit, commit:
        versions.append(version_after(*step))
    assert versions == sorted(set(versions))
    assert (str(versions[0]), str(versions[3])) == ("0+source", "1.2.3")


@pytest.mark.parametrize(
    ("python", "machine", "processor", "tag"),
    [
        ("macosx-11.1-arm64", "arm64", "arm64", "macosx_12_0_arm64"),
        ("macosx-10.9-universal2", "arm64", "arm64", "macosx_12_0_arm64"),
        ("macosx-10.9-universal2", "x86_64", "amd64", "macosx_12_0_x86_64"),
    ],
)
def test_a_mac_gets_the_tag_of_a_release(
    hooks, monkeypatch, tmp_path, python, machine, processor, tag
):
    builds = []
    hooks.REPOSITORY = tmp_path
    hooks.output = lambda *_: "darwin amd64"
    (tmp_path / "go.mod").touch()
    monkeypatch.setattr("sysconfig.get_platform", lambda: python)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("subprocess.run", lambda *_, env, **__: builds.append(env["GOARCH"]))
    assert hooks.build_command(tmp_path)[1] == tag
    assert builds == [processor]
