"""`skillvet feedback`."""

import os
from pathlib import Path

import pytest

from skillvet.registry.feedback import diagnose
from tests.registry.helpers import LOCAL, rules

VALUES = ("injected", "fallback-registry", "fallback-path", "none")
MENU = "".join(f'- skill_resolution: "{value}" — when it is so\n' for value in VALUES)


@pytest.mark.parametrize(
    "form",
    [
        "Done.\r\nskill_resolution: VALUE\r\n",
        '{"status": "ok", "skill_resolution":"VALUE", "risks": "none"}',
        r'{"reply": "Done.\nskill_resolution: \"VALUE\"\nBye"}',
        '{"skillResolution": ["VALUE"]}',
        "skill_resolution = 'VALUE'",
        "- **skill_resolution**: `VALUE`",
        "**Skill Resolution:** “VALUE”.",
        "__skill_resolution__: _VALUE_",
        r"skill\_resolution: ✅ VALUE",
        "SKILL_RESOLUTION:\tVALUE (3 skills)",
        "Skill resolution — VALUE",
        "skill-resolution -> VALUE",
        "My `skill_resolution` is `VALUE`.",
        "### Skill resolution\n\nVALUE",
        "skill_resolution:\n  - VALUE",
        "<skill_resolution>VALUE</skill_resolution>\nNone of the tests failed.",
        "| field | value |\n|---|---|\n| skill_resolution   | VALUE |\n| risks | none |",
        "| status | skill_resolution | risks |\n|---|:-:|---|\n| ok | VALUE | none |",
        "skill_resolution: VALUE, none of the rules conflicted",
        "skill_resolution: VALUE\n\nOn skill resolution: it went as planned.",
        "You asked for skill_resolution: injected | none.\nskill_resolution: VALUE",
        "skill_resolution: VALUE\n\nThe choices were:\n" + MENU,
        MENU + "skill_resolution: VALUE",
    ],
)
def test_the_ways_of_writing_it(form):
    assert tuple(diagnose(form.replace("VALUE", value)).skill_resolution for value in VALUES) == VALUES


@pytest.mark.parametrize(
    "value", ["fallback_path", "Fallback Path", "fallback‑path", r"fallback\_path", "fallbackPath"]
)
def test_the_ways_of_spelling_a_value(value):
    assert diagnose(f"skill_resolution: {value}").skill_resolution == "fallback-path"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I injected the dependency, and none of the tests failed.",
        'skill_resolution: "injected" | "fallback-registry" | "fallback-path" | "none"',
        "skill_resolution: injected, fallback-registry, fallback-path or none",
        "skill_resolution: <injected or none>",
        MENU,
    ],
)
def test_no_value(reply):
    assert diagnose(reply).skill_resolution == "missing"


@pytest.mark.parametrize("value", ["not injected", "injected-partly", "null", "fallback", "nonexistent"])
def test_another_value_is_never_a_pass(value):
    assert diagnose(f"skill_resolution: injected\nCorrection.\nskill_resolution: {value}")[:2] == ("unknown", "ask")


@pytest.mark.parametrize(
    ("value", "status", "action"),
    [
        ("injected", 0, "proceed"),
        ("fallback-registry", 1, "reinject"),
        ("fallback-path", 1, "reinject"),
        ("none", 3, "escalate"),
        ("", 4, "ask"),
    ],
)
def test_the_status_and_the_rebuild(repo, value, status, action):
    repo.skill("demo", rules("Sign the tag"), LOCAL)
    repo.run("resolve")
    [cache] = Path(os.environ["SKILLVET_CACHE_DIR"]).rglob("search-*")
    before = cache.stat().st_ino
    repo.write("reply.txt", f"skill_resolution: {value}")
    run = repo.run("feedback", "reply.txt", "--detailed-status", "--format", "json")
    assert (run.status, run.json["action"]) == (status, action)
    assert (cache.stat().st_ino != before) == (action == "reinject")
    assert repo.run("feedback", "reply.txt").status == min(status, 1)


@pytest.mark.parametrize("arguments", [(), ("-",), ("/dev/stdin",)])
def test_a_pipe(repo, arguments):
    run = repo.spawn("feedback", *arguments, input="skill_resolution: injected")
    assert run == (0, "injected: The rules were present and followed. Proceed.\n", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_any_encoding(repo, encoding):
    repo.write("reply.txt", "Voilà.\nskill_resolution: injected".encode(encoding))
    assert repo.run("feedback", "reply.txt").status == 0


def test_a_missing_file_is_no_diagnosis(repo):
    assert repo.run("feedback", "reply.txt")[:2] == (2, "")
