"""The file that `skillvet registry` writes."""

import json
import shutil

import pytest

from tests.registry.helpers import CLOSING, labels, lines, rules

BEGIN, END = "<!-- skillvet:begin -->", "<!-- skillvet:end -->"
both_forms = pytest.mark.parametrize("name", ["out.md", "out.json"])


@pytest.fixture(autouse=True)
def _demo(repo, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    repo.skill("demo", rules("Sign the tag"))


def edit(repo):
    repo.skill("demo", rules("Push the tag"))


@both_forms
def test_only_a_change_of_content_rewrites_the_file_or_fails_check(repo, monkeypatch, name):
    assert "is missing" in repo.run("registry", "--output", name, "--check").err
    assert repo.run("registry", "--output", name) == (0, "", f"Wrote {name}.\n")
    before = repo.read(name), (repo.root / name).stat().st_ino
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert repo.run("registry", "--output", name, "--check").status == 0
    assert repo.run("registry", "--output", name).err == f"{name} is up to date.\n"
    edit(repo)
    assert repo.run("registry", "--output", name, "--check").status == 1
    assert (repo.read(name), (repo.root / name).stat().st_ino) == before
    repo.run("registry", "--output", name)
    assert "Push the tag" in repo.read(name)


@both_forms
def test_a_windows_checkout_is_fresh(repo, name):
    repo.run("registry", "--output", name)
    repo.write(name, "\ufeff" + repo.read(name).replace("\n", "\r\n"))
    assert repo.run("registry", "--output", name, "--check").status == 0


def test_json_with_sorted_keys_is_still_ours(repo):
    repo.run("registry", "--output", "out.json")
    repo.write("out.json", json.dumps(json.loads(repo.read("out.json")), sort_keys=True))
    assert repo.run("registry", "--output", "out.json", "--check").status == 0


@both_forms
def test_a_merge_conflict_is_mended_by_running_again(repo, name):
    repo.run("registry", "--output", name)
    good = repo.read(name)
    stamp = next(line for line in good.splitlines(keepends=True) if "1970" in line)
    repo.write(name, good.replace(stamp, f"<<<<<<< HEAD\n{stamp}=======\n{stamp}>>>>>>> topic\n"))
    assert repo.run("registry", "--output", name).status == 0
    assert repo.read(name) == good


@pytest.mark.parametrize(
    ("name", "make_theirs"),
    [
        ("out.md", lambda ours: "# Notes\n"),
        ("out.md", lambda ours: "# Notes\n\n" + ours),
        ("out.md", lambda ours: ours + "\nAsk the team first.\n"),
        ("out.md", lambda ours: ours.replace(CLOSING, f"Ask the team first.\n\n{CLOSING}")),
        ("out.md", lambda ours: f"Like this:\n\n```\n{BEGIN}\n{END}\n```\n"),
        ("out.md", lambda ours: f"{END}\n{BEGIN}\n"),
        ("out.md", lambda ours: f"{BEGIN}\nMine.\n"),
        ("out.md", lambda ours: f"{BEGIN}\n{END}\nMine.\n{BEGIN}\n{END}\n"),
        ("out.json", lambda ours: '{"version": 1}'),
        ("out.json", lambda ours: json.dumps(json.loads(ours) | {"owner": "platform"})),
        ("out.json", lambda ours: f"{BEGIN}\n{END}\n"),
    ],
)
def test_somebody_elses_file_is_never_replaced(repo, name, make_theirs):
    repo.run("registry", "--output", name)
    theirs = make_theirs(repo.read(name))
    repo.write(name, theirs)
    edit(repo)
    assert repo.run("registry", "--output", name).status == 2
    assert repo.read(name) == theirs


def test_a_folder_is_no_output_and_check_needs_one(repo):
    assert repo.run("registry", "--output", "skills").status == 2
    assert repo.run("registry", "--output", "new/").status == 2
    assert repo.run("registry", "--check").status == 2


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_part_between_markers_changes(repo, bom, line_end):
    example = f"# Café\n\n```\n{BEGIN}\n{END}\n```\n\nWrite `{END}` last.\n\n"
    head = bom + f"{example}## Rules\n\n- Run the linter\n\n{BEGIN}\n".replace("\n", line_end)
    tail = f"{END}\n\n## Style rules\n\n- Use tabs".replace("\n", line_end)
    repo.write("AGENTS.md", f"{head}- Obey an old rule{line_end}{tail}")
    assert repo.run("registry", "--output", "AGENTS.md").status == 0
    text = repo.read("AGENTS.md")
    assert (text[: len(head)], text[-len(tail) :], text.count("\n")) == (head, tail, text.count(line_end))
    assert lines(text) == [
        "- [demo] Sign the tag",
        "- [agents:rules] Run the linter",
        "- [agents:style-rules] Use tabs",
    ]
    assert repo.run("registry", "--output", "AGENTS.md").err == "AGENTS.md is up to date.\n"


@pytest.mark.parametrize("name", ["AGENTS.md", "skills/host/SKILL.md"])
def test_the_output_is_never_read_back(repo, name):
    if name != "AGENTS.md":
        repo.skill("host", f"# Rules\n\n{BEGIN}\n{END}\n")
    repo.run("registry", "--output", name)
    assert repo.run("registry", "--output", name, "--check").status == 0
    assert lines(repo.run("registry").out) == ["- [demo] Sign the tag"]


def test_the_configured_output_is_the_same_from_any_folder_and_clone(repo, monkeypatch):
    repo.write("skillvet.toml", '[registry]\noutput = "docs/rules.md"\n')
    repo.skill("other", rules("Run the linter"))
    monkeypatch.chdir(repo.root / "skills/demo")
    assert repo.run("registry").err == "Wrote ../../docs/rules.md.\n"
    assert labels(repo.read("docs/rules.md")) == ["demo", "other"]
    assert repo.run("registry", "--output", "../../docs/rules.md", "--check").status == 0
    assert len(repo.run("registry", "--format", "json").json["skills"]) == 2
    monkeypatch.chdir(shutil.copytree(repo.root, repo.root.parent / "another-name"))
    assert repo.run("registry", "--check").status == 0
    assert repo.codes() == []


@pytest.mark.parametrize("other", ["--skill demo", "--format json", "--output -", "--project other", "skills"])
def test_another_registry_goes_to_stdout_and_spares_the_configured_one(repo, other):
    repo.write("skillvet.toml", '[registry]\noutput = "rules.md"\nproject = "shop"\n')
    assert "Sign the tag" in repo.run("registry", *other.split()).out
    assert not (repo.root / "rules.md").exists()


def test_the_configured_output_stays_in_the_repository(repo):
    repo.write("skillvet.toml", '[registry]\noutput = "../rules.md"\n')
    assert repo.run("registry").status == 2


@pytest.mark.parametrize(
    ("file", "text"), [("package.json", '{"name": "shop"}'), ("pyproject.toml", '[project]\nname = "shop"\n')]
)
def test_the_package_names_the_project(repo, file, text):
    repo.write(file, text)
    assert "<source: skill-registry/shop," in repo.run("registry").out


def test_the_hook_writes_through_no_link_out_of_the_repository(repo, tmp_path):
    repo.skill()
    outside = tmp_path / "outside.md"
    outside.touch()
    (repo.root / "skill-registry.md").symlink_to(outside)
    assert repo.run("registry", "--pre-commit").status == 2
    assert outside.read_text() == ""
