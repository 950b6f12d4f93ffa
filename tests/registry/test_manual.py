"""The examples of docs/registry.md and docs/resolve.md, run."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.registry.helpers import LOCAL, rules, section
from tests.support import PROJECT


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1769851800")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / "docs" / page).read_text("utf-8"), re.M | re.S)


def shell(command, stdin=""):
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    streams = {"input": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, shell=True, env=os.environ | {"PATH": path}, timeout=120, **streams).stdout


def replayed(session):
    return "".join(f"$ {command}\n{shell(command)}" for command in re.findall(r"^\$ (.*)", session, re.M))


def test_the_registry_page(repo):
    skill, markers = examples("registry.md", "markdown")
    *printed, written = examples("registry.md", "console")
    repo.write("skills/release/SKILL.md", skill)
    assert list(map(replayed, printed)) == printed
    repo.write("skillvet.toml", *examples("registry.md", "toml"))
    assert replayed(written) == written
    repo.write("AGENTS.md", markers)
    assert repo.run("registry", "--output", "AGENTS.md").status == 0


def test_the_resolve_page(repo):
    for name, description, rule in (
        ("strict-tdd", "Tests first. Use when implementing a feature.", "Write the failing test first"),
        ("code-review", "Reviews diffs for injection and broken authentication.", "Flag unchecked input"),
        ("pdf-export", "Exports reports as PDF files.", "Embed every font"),
    ):
        repo.skill(name, rules(rule), LOCAL, description=description)
    repo.write("AGENTS.md", section("Security rules", "Verify the signature of every JWT"))
    repo.write("CONTRIBUTING.md", section("Commit style", "Write the subject in the imperative"))
    repo.write("skillvet.toml", *examples("resolve.md", "toml"))
    sessions = examples("resolve.md", "console")
    assert list(map(replayed, sessions)) == sessions
    [hook] = json.loads(*examples("resolve.md", "json"))["hooks"]["SubagentStart"][0]["hooks"]
    assert "Embed every font" in json.loads(shell(hook["command"], "{}"))["hookSpecificOutput"]["additionalContext"]
