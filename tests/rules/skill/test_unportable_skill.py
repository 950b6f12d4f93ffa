import pytest

from tests.rules.helpers import SKILL, assert_fixed, assert_marked, said
from tests.support import skill_text


@pytest.mark.parametrize(
    ("host", "text"),
    [
        ("claude-api", skill_text("demo", extra="model: ‸sonnet\n")),
        ("claude-api", skill_text("demo", extra="owner: ‸me\n")),
        ("claude-api", skill_text("demo", description="‸Reads <file> tags")),
        ("claude-api", skill_text("demo", description="Holds if a < b and b > c")),
        ("claude-code", skill_text("demo", extra="model: sonnet\n")),
        ("copilot", skill_text("‸other")),
        ("spec", skill_text("demo", extra="allowed-tools: ‸[Read]\n")),
        ("spec", skill_text("demo", description="‸One --- two")),
    ],
)
def test_host(repo, host, text):
    assert_marked(repo, "SK018", SKILL, text, "--host", host)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("SK006", skill_text("‸Demo")),
        ("SK008", skill_text("demo", extra="‸allowed_tools: Read\n")),
        ("SK013", skill_text("demo", extra="license: ‸[MIT]\n")),
        ("SK004", "---\n‸Name: demo\ndescription: a\n---\n"),
    ],
)
def test_a_fault_for_every_host_keeps_its_own_rule(repo, code, text):
    assert_marked(repo, code, SKILL, text, "--host", "spec")


def test_reserved_word(repo):
    repo.skill("claude-tips")
    assert repo.found() == []
    assert "reserved word `claude`" in said(repo, "--host", "claude-api")


def test_one_finding_names_every_host(repo):
    repo.write(SKILL, skill_text("other"))
    hosts = ("--host", "copilot", "--host", "spec")
    assert said(repo, *hosts).startswith("Copilot in VS Code skips and the Agent Skills validator refuses this skill")
    assert_fixed(repo, SKILL, skill_text("demo"), safe=False, arguments=hosts)


def test_byte_order_mark(repo):
    repo.write(SKILL, "\ufeff" + skill_text("demo"))
    assert repo.found("--host", "gemini") == [f"SK018 {SKILL}:1:1"]
    assert_fixed(repo, SKILL, skill_text("demo"), arguments=("--host", "gemini"))


def test_nested_too_deep(repo):
    repo.skill("top", under=".gemini/skills")
    repo.skill("deep", under=".gemini/skills/group")
    assert repo.found("--host", "gemini") == ["SK018 .gemini/skills/group/deep/SKILL.md:1:1"]
