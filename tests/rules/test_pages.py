"""The pages of rules-docs/, run by the convention that its README states."""

import json
import re
import shlex

import pytest

from skillvet.rules.catalog import all_rules
from tests.support import PROJECT

PAGES = PROJECT / "rules-docs"
POLICY = "skills/demo/reference-policy.json"
STEP = re.compile(r"^(File|At the end of|In route|Run)(?: `(.+)`)?:\n\n```\w*\n((?s:.*?))^```$", re.MULTILINE)
WITH_EXAMPLES = [rule for rule in all_rules() if rule.code != "SV002"]


def each(rules):
    return pytest.mark.parametrize("rule", rules, ids=lambda rule: rule.name)


def page(name):
    return (PAGES / f"{name}.md").read_text(encoding="utf-8")


def sections(name):
    """A heading inside a code block belongs to its example."""
    found, title, in_code = {}, "", False
    for line in page(name).splitlines(keepends=True):
        in_code ^= line.startswith("```")
        if line.startswith("## ") and not in_code:
            title = line[3:].strip()
        else:
            found[title] = found.get(title, "") + line
    return found


def is_routed(rule):
    return "Part of the routing contract" in sections(rule.name)[""]


def as_bytes(text):
    text = re.sub(r"<U\+([0-9A-F]+)>", lambda match: chr(int(match[1], 16)), text)
    return re.sub(rb"<0x([0-9A-F]{2})>", lambda match: bytes([int(match[1], 16)]), text.encode())


def lay_out(repo, rule, example):
    """Returns the command that judges the example."""
    readme = sections("README")
    base = readme["The base skill"] + readme["The base skill under the routing contract"] * is_routed(rule)
    steps = STEP.findall(base + example)
    assert len(steps) * 2 == (base + example).count("```"), "a block has no line that says what it is"
    judge = ["check"]
    for action, name, text in steps:
        if action == "File":
            repo.write(name, as_bytes(text))
        elif action == "At the end of":
            repo.write(name, as_bytes(f"{repo.read(name)}\n{text}"))
        elif action == "In route":
            policy = json.loads(repo.read(POLICY))
            next(route for route in policy["routes"] if route["id"] == name).update(json.loads(f"{{{text}}}"))
            repo.write(POLICY, json.dumps(policy, indent=2))
        else:
            for program, *arguments in map(shlex.split, text.splitlines()):
                if program == "rm":
                    (repo.root / arguments[0]).unlink()
                elif arguments[0] in ("check", "replay"):
                    judge = arguments
                else:
                    assert repo.run(*arguments).status == 0
    return judge


def findings(repo, rule, title):
    judge = lay_out(repo, rule, sections(rule.name)[title])
    return [(one["code"], one["message"]) for one in repo.run(*judge, "--format", "json").json["diagnostics"]]


@each(WITH_EXAMPLES)
def test_bad_gives_its_rule_alone(repo, rule):
    found = findings(repo, rule, "Bad")
    assert [code for code, _ in found] == [rule.code], found


@each(WITH_EXAMPLES)
def test_good_gives_nothing(repo, rule):
    assert findings(repo, rule, "Good") == []


@each(all_rules())
def test_shape(rule):
    parts = sections(rule.name)
    assert parts[""].startswith(f"# {rule.name} ({rule.code})\n\nLevel: {rule.severity}.")
    required = ["", "What it finds", "Why"] + ["Bad", "Good"] * (rule in WITH_EXAMPLES)
    assert list(parts) == required + [title for title in ("Fix", "Setting", "Not reported") if title in parts]


@each(all_rules())
def test_explain_prints_the_page(repo, rule):
    assert repo.run("explain", rule.code).out.strip() == page(rule.name).strip()


def test_no_page_without_a_rule():
    assert {path.stem for path in PAGES.iterdir()} == {"README", *(rule.name for rule in all_rules())}


def test_table_agrees_with_the_catalog():
    assert re.findall(r"^\| [A-Z]{2}\d.*", page("README"), re.MULTILINE) == [
        f"| {rule.code}{'†' * is_routed(rule)} | [{rule.name}]({rule.name}.md) | {rule.severity} | {rule.summary} |"
        for rule in all_rules()
    ]
