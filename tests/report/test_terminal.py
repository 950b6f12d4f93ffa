"""The formats that people read: text, concise and statistics."""

import re

import pytest

from tests.support import route


@pytest.fixture
def faults(repo):
    repo.skill("colon", description="Reviews: a change")
    repo.skill("hedged", "## Rules\n\n- You should probably update the changelog\n")
    repo.skill("long", "word " * 80 + "[notes](gone.md)" + " word" * 80 + "\n")
    repo.skill("wide", "日本語\t[notes](gone.md)\n")
    repo.routed_skill("routed", route(stop=None))
    repo.write("skills/binary/SKILL.md", b"\xff\xfe-\0")


@pytest.mark.parametrize("format", ["text", "concise"])
def test_rendering(repo, faults, format, snapshot):
    assert repo.run("check", "--format", format).out == snapshot


def test_colour_adds_nothing_but_colour(repo, faults, monkeypatch):
    plain = repo.run("check").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = repo.run("check").out
    assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)
    repo.run("check", "--output-file", "report.txt")
    assert repo.read("report.txt") == plain


def test_statistics_put_the_commonest_rule_first(repo, faults):
    status, out, _ = repo.run("check", "--statistics")
    assert status == 1
    assert out.splitlines()[0] == "    2  SK012  error    broken-link"
    assert "    1  SK003  error    invalid-frontmatter (1 fixable)" in out.splitlines()
    data = repo.run("check", "--statistics", "--format", "json").json
    assert sum(row["count"] for row in data["statistics"]) == len(data["diagnostics"]) == 6
