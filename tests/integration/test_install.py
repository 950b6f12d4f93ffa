"""skillvet installed outside the checkout."""

import sys
import tarfile

import pytest

from tests.integration.tools import path_with, run, tool


@pytest.fixture(params=["wheel", "git"])
def installed(request, once, project_copy, dist, monkeypatch):
    """Puts the installed program first on the PATH, and tells where it came from."""
    source = next(dist.glob("*.whl")) if request.param == "wheel" else f"git+{project_copy.as_uri()}@tested"

    def install(folder):
        run(sys.executable, "-m", "venv", "--without-pip", folder, check=True)
        python = folder / "bin" / "python"
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", source, check=True)

    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PATH", path_with(once(f"from-{request.param}", install) / "bin"))
    return request.param


def test_commands_work(installed, repo):
    repo.routed_skill("routed")
    repo.skill("plain", "## Rules\n\n- Run the tests\n")
    assert "site-packages" in run("python", "-c", "import skillvet; print(skillvet.__file__)").output
    assert run("skillvet", "check") == (0, "No problems in 2 skills.\n")
    assert "- [plain] Run the tests" in run("skillvet", "registry", check=True).output
    assert "uncovered-reference" in run("skillvet", "explain", "PO007", check=True).output
    assert "PO007  uncovered-reference" in run("python", "-m", "skillvet", "rules", check=True).output
    repo.write("skills/routed/references/extra.md", "# Extra\n")
    # SARIF holds the page of every rule, so this also shows that none is missing from the wheel.
    status, output = run("skillvet", "check", "--format", "sarif")
    assert (status, '"ruleId": "PO007"' in output) == (1, True), output


def test_init_writes_a_hook_that_works(installed, repo, once, project_copy, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(once("init-store", lambda folder: None)))
    repo.skill()
    repo.commit()
    run("skillvet", "init", check=True)
    assert (project_copy.as_uri() if installed == "git" else "repo: local") in repo.read(".pre-commit-config.yaml")
    run(tool("pre-commit"), "install", check=True)
    repo.git("add", ".")
    run("git", "commit", "--message", "Set up", check=True)
    repo.skill(body="[Notes](gone.md)\n")
    status, output = run("git", "commit", "--all", "--message", "Break")
    assert (status, "SK012 broken-link" in output) == (1, True), output


def test_sdist_holds_the_source_and_the_pages(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        tops = {name.split("/")[1] for name in archive.getnames()}
    assert tops == {"PKG-INFO", "README.md", "pyproject.toml", "rules-docs", "schemas", "src"}
