import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Repo

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck), max_examples=150
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_environment(tmp_path_factory, monkeypatch):
    """No test sees the developer's home, cache, git settings or CI variables."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GIT_", "PRE_COMMIT", "CLAUDE_", "CI_")):
            monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR", "SOURCE_DATE_EPOCH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SKILLVET_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("SKILLVET_DEBUG", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def repo(tmp_path, monkeypatch, capfd):
    """An empty folder, which is also the current one."""
    root = tmp_path.resolve() / "repo"
    root.mkdir()
    monkeypatch.chdir(root)
    return Repo(root, capfd)


@pytest.fixture
def home(tmp_path, monkeypatch, capfd):
    root = tmp_path.resolve() / "home"
    root.mkdir()
    monkeypatch.setenv("HOME", str(root))
    return Repo(root, capfd)
