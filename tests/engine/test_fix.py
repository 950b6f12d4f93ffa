import os
import subprocess

import pytest

from tests.support import route, skill_text

BEFORE = """\
---
# Keep this comment.
name: demo
description: Reviews: a café's change
licence:   MIT
---
See [the notes](Notes.md).\t

## Rules

- Run the tests
- Run the tests
- You should probably sign the tag

The end"""
AFTER = (
    BEFORE.replace("Reviews: a café's change", '"Reviews: a café\'s change"')
    .replace("licence", "license")
    .replace("Notes.md", "notes.md")
    .replace("- Run the tests\n", "", 1)
)
PATH = "skills/demo/SKILL.md"


def fixable(repo, folder="skills/demo", line_end="\n"):
    repo.write(f"{folder}/notes.md", "Text.\n")
    return repo.write(f"{folder}/SKILL.md", "\ufeff" + BEFORE.replace("\n", line_end))


def apply(patch, **options):
    subprocess.run(["git", "apply"], input=patch.encode(), check=True, **options)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_changes_only_its_own_bytes_once(repo, line_end):
    file = fixable(repo, line_end=line_end)
    file.chmod(0o750)
    status, out, err = repo.run("check", "--fix", "--format", "concise")
    assert repo.read(PATH) == AFTER.replace("\n", line_end)
    assert (status, err.splitlines()[0]) == (0, "Fixed 5 problems in 1 file.")
    assert out.startswith(f"{PATH}:12:3: warning CR002")
    first = file.stat()
    assert first.st_mode & 0o777 == 0o750
    assert "Fixed" not in repo.run("check", "--fix").err
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (first.st_ino, first.st_mtime_ns)
    assert sorted(os.listdir(file.parent)) == ["SKILL.md", "notes.md"]


def test_mixed_line_ends_stay(repo):
    repo.write(PATH, "---\r\nname: demo\ndescription: A: b\r\n---\nText\r\n")
    repo.run("check", "--fix")
    assert repo.read(PATH) == '---\r\nname: demo\ndescription: "A: b"\r\n---\nText\r\n'


def test_unselected_and_suppressed_findings_are_not_fixed(repo):
    text = "\ufeff" + skill_text("demo", description="A: b", extra="licence: MIT # skillvet: ignore[SK008]\n")
    repo.write(PATH, text)
    repo.run("check", "--fix", "--ignore", "SK014")
    assert repo.read(PATH) == text.replace("A: b", '"A: b"')


def test_meaning_changes_only_with_unsafe_fixes(repo):
    fixable(repo)
    policy = repo.routed_skill("routed", route("lock-time", "a", "b", read_order=None))
    repo.run("check", "--fix")
    assert [one["fixable"] for one in repo.diagnostics()] == [False, False]
    assert [one["fixable"] for one in repo.diagnostics("--unsafe-fixes")] == [True, True]
    assert repo.run("check", "--fix", "--unsafe-fixes", "--strict").status == 0
    assert "- Sign the tag\n" in repo.read(PATH)
    assert '"read_order": "listed"' in policy.read_text()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("under", ["skills", "é b", 'a"b\\c', "a\tb\nc d"])
def test_diff_changes_nothing_and_applies(repo, under, line_end):
    file = fixable(repo, f"{under}/demo", line_end)
    repo.commit()
    status, patch, err = repo.run("check", "--diff", "--fix")
    assert (status, err) == (1, "Would fix 5 problems in 1 file.\n")
    assert repo.git("status", "--porcelain") == ""
    apply(patch)
    assert file.read_bytes().decode() == AFTER.replace("\n", line_end)
    assert repo.run("check", "--diff")[:2] == (0, "")


@pytest.mark.parametrize(
    ("here", "path", "applied_in"), [("skills", ".", "skills"), ("docs", "../skills", "."), (".", "docs/link", ".")]
)
def test_diff_applies_from_a_sub_folder_and_past_a_link(repo, monkeypatch, here, path, applied_in):
    fixable(repo)
    (repo.root / "docs").mkdir()
    (repo.root / "docs/link").symlink_to("../skills")
    repo.commit()
    monkeypatch.chdir(here)
    apply(repo.run("check", "--diff", path).out, cwd=repo.root / applied_in)
    assert repo.read(PATH) == AFTER


@pytest.mark.parametrize("link", ["skills/demo", PATH])
def test_never_through_a_link_out_of_the_repository(repo, link):
    outside = fixable(repo, "../outside/skills/demo")
    before = outside.read_bytes()
    (repo.root / link).parent.mkdir(parents=True)
    (repo.root / link).symlink_to(repo.root.parent / "outside" / link)
    repo.commit()
    assert not any(one["fixable"] for one in repo.diagnostics())
    assert repo.run("check", "--diff").out == ""
    assert repo.run("check", "--fix", "--unsafe-fixes").status == 1
    assert outside.read_bytes() == before


def test_link_inside_the_repository_stays_a_link(repo):
    repo.write("source.md", skill_text("demo", description="A: b"))
    (repo.root / PATH).parent.mkdir(parents=True)
    (repo.root / PATH).symlink_to("../../source.md")
    assert repo.run("check", "--fix").status == 0
    assert (repo.root / PATH).is_symlink()
    assert '"A: b"' in repo.read("source.md")
