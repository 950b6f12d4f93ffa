import json
import shutil
from hashlib import sha256

import pytest

from tests.support import REFERENCE

FILE = ".skillvet/attestation.json"
LOCKS = "skills/migrate/references/locks.md"


def attested(repo):
    return json.loads(repo.read(FILE))["skills"]


def test_the_record(routed):
    routed.skill("plain")
    routed.write("audits/one.md", "# Audit\n")
    assert routed.run("attest", "--audit", "./audits/one.md") == (0, "", f"Attested 5 files of 1 skill in {FILE}.\n")
    record = json.loads(routed.read(FILE))
    folder = routed.root / "skills/migrate"
    files = {
        file.relative_to(folder).as_posix(): sha256(file.read_bytes()).hexdigest()
        for file in [*folder.glob("references/*"), folder / "reference-policy.json"]
    }
    assert record == {"version": 1, "skills": {"skills/migrate": {"files": files, "audit": "audits/one.md"}}}
    assert routed.read(".skillvet/.npmignore") == "*\n"


def test_an_audit_vouches_only_for_the_files_that_it_saw(routed):
    routed.run("attest", "--audit", "https://example.invalid/audit")
    before = routed.read(FILE)
    routed.write(LOCKS, "\ufeff" + REFERENCE.replace("\n", "\r\n"))
    routed.run("attest")
    assert routed.read(FILE) == before
    routed.write(LOCKS, REFERENCE + "- More.\n")
    assert routed.codes("--select", "RF006") == ["RF006"]
    routed.run("attest")
    assert "audit" not in attested(routed)["skills/migrate"]
    assert routed.codes("--select", "RF006") == []


def test_attesting_one_skill_leaves_the_others(routed, monkeypatch):
    routed.routed_skill("other")
    routed.commit()
    routed.run("attest")
    before = attested(routed)
    routed.write(LOCKS, "changed")
    monkeypatch.chdir("skills/other")
    assert "neither a file nor an address" in routed.run("attest", "--audit", "typo.md").err
    assert attested(routed) == before | {"skills/other": before["skills/other"] | {"audit": "typo.md"}}


def test_a_removed_skill_leaves_the_record(routed):
    routed.run("attest")
    shutil.rmtree("skills/migrate")
    assert routed.run("attest").status == 0
    assert attested(routed) == {}


def test_nothing_to_attest_is_said(routed):
    routed.skill("plain")
    routed.run("attest")
    run = routed.run("attest", "skills/plain")
    assert run.status == 2
    assert "nothing to attest" in run.err


def test_an_unreadable_reference_leaves_the_record_alone(routed):
    routed.run("attest")
    before = routed.read(FILE)
    (routed.root / LOCKS).unlink()
    (routed.root / LOCKS).symlink_to("absent.md")
    assert routed.run("attest").status == 2
    assert routed.read(FILE) == before


def test_a_record_of_a_later_version_is_not_replaced(routed):
    routed.write(FILE, '{"version": 2, "skills": {}}')
    assert "upgrade" in routed.run("attest").err
    assert '"version": 2' in routed.read(FILE)


@pytest.mark.parametrize("link", [".skillvet", FILE])
def test_nothing_is_written_through_a_link_out_of_the_repository(routed, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (routed.root / link).parent.mkdir(exist_ok=True)
    (routed.root / link).symlink_to(outside / "record.json" if link == FILE else outside)
    run = routed.run("attest")
    assert (run.status, list(outside.iterdir())) == (2, [])
    assert "leads out of the repository" in run.err
