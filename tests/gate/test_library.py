"""Which skills a question can be opened with."""

import json
import subprocess
import sys
from hashlib import sha256

import pytest

from skillvet import api
from skillvet.gate import Basis, Refusal
from tests.gate.traces import OPEN, ROUTES, found, replay
from tests.support import REFERENCE, SHARED, needs_shared, policy, route

POLICY = "skills/migrate/reference-policy.json"
LOCKS = "skills/migrate/references/locks.md"


def test_the_routes_and_the_digest_are_exposed(routed):
    contract = api.open_question("migrate").contract
    assert contract.policy_sha256 == sha256(routed.read(POLICY).encode()).hexdigest()
    assert json.loads(json.dumps([vars(one) for one in contract.routes.values()])) == [
        {"read_order": "any"} | one for one in ROUTES
    ]
    assert (contract.exemption_when, contract.exemption_evidence) == ("The change touches one comment.", ("the diff",))


@needs_shared
def test_every_route_of_the_corpus_can_be_completed(repo, monkeypatch):
    root = SHARED / "corpus" / "routed"
    events = []
    for file in sorted(root.glob("skills/*/reference-policy.json")):
        opened = api.open_question(file.parent.name, root)
        for one in json.loads(file.read_text())["routes"]:
            gate, basis = opened, [Basis(path, "t", "r", "a") for path in one["references"]]
            events.append(OPEN | {"skill": file.parent.name})
            for path in one["references"]:
                gate = gate.load(one["id"], path, "seen")
                events.append({"event": "load", "reference_route": one["id"], "path": path, "reason": "seen"})
            assert gate.judge(basis).is_judged
            events.append({"event": "judgment", "reference_basis": [vars(entry) for entry in basis]})
    trace = repo.write("trace.jsonl", "\n".join(map(json.dumps, events)))
    monkeypatch.chdir(root)
    assert repo.run("replay", trace) == (0, "", "No problems in 34 judgments.\n")


@pytest.mark.parametrize("name", ["migrate", "skills/migrate", "./skills/migrate/"])
def test_a_skill_is_found_by_name_or_folder(routed, name):
    assert api.open_question(name).contract.skill == "migrate"


@pytest.mark.parametrize("name", ["", "migrat", "..", "../home/skills/other", "a\0b"])
def test_an_unknown_skill_lists_the_known_ones(routed, home, name):
    home.routed_skill("other")
    with pytest.raises(Refusal, match=r"no skill .* are: migrate\."):
        api.open_question(name)


def test_copies_are_one_skill_until_they_differ(routed):
    routed.routed_skill("migrate", *ROUTES, under="plugin/skills")
    assert api.open_question("migrate")
    routed.write(LOCKS, REFERENCE + "- More.\n")
    with pytest.raises(Refusal, match="plugin/skills/migrate, skills/migrate"):
        api.open_question("migrate")


@pytest.mark.parametrize(
    ("file", "content"),
    [
        (POLICY, "{"),
        (POLICY, "[]"),
        (POLICY, b"\xff"),
        (POLICY, policy(*ROUTES, version=3)),
        (POLICY, policy(*ROUTES, route("other", "locks", stop="TODO"))),
        (POLICY, policy(*ROUTES, route("absent"))),
        (POLICY, policy(*ROUTES, route("up", references=["../../secret.md"]))),
        (POLICY, policy(*ROUTES[:2])),
        (LOCKS, b"caf\xe9"),
        (".gitignore", "locks.md\n"),
    ],
    ids=lambda value: str(len(value)),
)
@pytest.mark.parametrize("entry", [None, "no frontmatter"])
def test_a_policy_that_cannot_be_followed_is_refused_whatever_is_ignored(routed, file, content, entry):
    routed.write("skillvet.toml", 'ignore = ["PO"]\n')
    routed.write(file, content)
    if entry:
        routed.write("skills/migrate/SKILL.md", entry)
    with pytest.raises(Refusal, match="The policy of `migrate`"):
        api.open_question("migrate")
    assert found(replay(routed, [OPEN])) == ["TR002:1"]


def link(repo, path, target):
    (repo.root / path).unlink()
    (repo.root / path).symlink_to(target)


@pytest.mark.parametrize("in_git", [False, True])
@pytest.mark.parametrize("path", [LOCKS, POLICY, "skills/migrate/SKILL.md"])
def test_a_link_out_of_the_repository_is_refused(routed, home, monkeypatch, path, in_git):
    link(routed, path, home.write("outside.md", routed.read(path)))
    if in_git:
        routed.commit()
    # A host may start the server in a folder that holds both.
    monkeypatch.chdir(routed.root.parent)
    with pytest.raises(Refusal, match="leads out of the repository"):
        api.open_question("migrate", routed.root)


def test_a_link_within_the_repository_must_lead_to_markdown(routed):
    link(routed, LOCKS, routed.write("common/locks.md", REFERENCE))
    assert api.open_question("migrate")
    link(routed, LOCKS, routed.write("settings.ini", "private"))
    with pytest.raises(Refusal, match="not Markdown"):
        api.open_question("migrate")


def test_check_imports_nothing_of_the_gate(routed):
    program = "import sys; from skillvet.cli import main; print(main(['check', '--no-cache']), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    status, *modules = done.stdout.splitlines()[-1].split()
    assert status == "0"
    assert "skillvet.model.policy" in modules
    assert not [name for name in modules if name.startswith(("skillvet.gate", "mcp"))]
