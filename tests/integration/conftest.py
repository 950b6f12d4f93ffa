"""This project as its users get it: a git repository, a wheel and an installed program."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.integration.tools import run
from tests.support import PROJECT

_SHIPPED = ("src", "rules-docs", "schemas", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml", "action.yml")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Fill a folder once in a run, however many pytest-xdist workers ask for it."""
    fcntl = pytest.importorskip("fcntl")
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def make(name, fill):
        folder, done = base / f"once-{name}", base / f"once-{name}.done"
        with open(base / f"once-{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return make


@pytest.fixture(scope="session")
def project_copy(once):
    """The working files, committed or not, as a git repository with the tag `tested`."""

    def fill(folder):
        for name in _SHIPPED:
            if (PROJECT / name).is_dir():
                shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(PROJECT / name, folder / name)
        # Session fixtures run before the one that hides the developer's git settings.
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "--all"], ["commit", "--message", "Snapshot"], ["tag", "tested"]):
            subprocess.run(
                git + step, cwd=folder, env=env | {"GIT_CONFIG_GLOBAL": os.devnull}, check=True, capture_output=True
            )

    return once("project", fill)


@pytest.fixture(scope="session")
def dist(once, project_copy):
    """`build` makes the sdist, and then the wheel from it."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir"]
    return once("dist", lambda folder: run(*build, folder, project_copy, check=True))
