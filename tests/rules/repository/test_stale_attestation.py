import shutil

import pytest

from tests.rules.helpers import POLICY, SKILL, said
from tests.support import REFERENCE, policy, route

LOCKS = "skills/demo/references/lock-time.md"


@pytest.fixture(autouse=True)
def attested(repo):
    repo.routed_skill()
    repo.routed_skill("other", route(), route("rollback"))
    assert repo.run("attest").status == 0
    assert repo.found() == []


def assert_stale(repo, path, change, *arguments):
    assert repo.found(*arguments) == [f"RF006 {path}:1:1"]
    assert change in said(repo, *arguments)
    repo.run("attest")
    assert repo.found(*arguments) == []


@pytest.mark.parametrize(("path", "text"), [(LOCKS, REFERENCE + "- More.\n"), (POLICY, policy() + "\n")])
def test_changed(repo, path, text):
    repo.write(path, text)
    assert repo.found("skills/other") == []
    assert_stale(repo, path, "has changed")


def test_added_reference(repo):
    repo.write("skills/demo/references/new.md", REFERENCE)
    assert_stale(repo, "skills/demo/references/new.md", "was added", "--select", "RF006")


def test_removed_reference(repo):
    (repo.root / LOCKS).unlink()
    assert_stale(repo, LOCKS, "was removed", "--select", "RF006")


def test_a_removed_skill_is_one_finding(repo):
    shutil.rmtree(repo.root / "skills/other")
    assert repo.found("skills/demo") == []
    assert_stale(repo, "skills/other/references/lock-time.md", "`skills/other` was removed")


def test_an_added_skill_is_one_finding(repo):
    repo.routed_skill("new", route(), route("rollback"))
    assert_stale(repo, "skills/new/references/lock-time.md", "`new` was added")


def test_another_checkout_of_the_same_text(repo):
    for path in (LOCKS, POLICY, ".skillvet/attestation.json"):
        repo.write(path, "\ufeff" + repo.read(path).replace("\n", "\r\n"))
    assert repo.found() == []


def test_what_is_not_attested(repo):
    repo.write(SKILL, repo.read(SKILL) + "More.\n")
    repo.skill("plain", "See references/a.md.")
    repo.write("skills/plain/references/a.md", "# A\n")
    assert repo.found() == []


def test_no_attestation(repo):
    shutil.rmtree(repo.root / ".skillvet")
    repo.write(LOCKS, REFERENCE + "- More.\n")
    assert repo.found() == []
