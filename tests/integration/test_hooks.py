""".pre-commit-hooks.yaml, through real commits, under pre-commit and under prek."""

import json

import pytest

from tests.integration.tools import run, tool
from tests.support import PROJECT, route

BROKEN = "See [the notes](gone.md).\n"


def configuration(source, *hooks):
    return json.dumps({"repos": [{"repo": str(source), "rev": "tested", "hooks": list(hooks)}]})


class Team:
    def __init__(self, repo, runner, source):
        self.repo, self.runner, self.source = repo, runner, source

    def use(self, *hooks):
        self.repo.write(".pre-commit-config.yaml", configuration(self.source, *hooks))
        self.repo.commit()

    def commit(self, *paths):
        self.repo.git("add", "--", *paths or ["."])
        return run("git", "commit", "--message", "Change")


@pytest.fixture(params=["pre-commit", "prek"])
def team(request, repo, once, project_copy, monkeypatch):
    """Two sound skills and one with an old fault, with the hook installed."""
    runner = tool(request.param)

    def use_store(folder):
        monkeypatch.setenv("PRE_COMMIT_HOME", str(folder / "pre-commit"))
        monkeypatch.setenv("PREK_HOME", str(folder / "prek"))

    def build_environment(folder):
        use_store(folder)
        run(runner, "run", check=True)

    repo.routed_skill("routed", route("lock-time"), route("cache-size"))
    repo.skill("plain")
    repo.skill("old", BROKEN)
    team = Team(repo, runner, project_copy)
    team.use({"id": "skillvet"})
    use_store(once(request.param, build_environment))
    run(runner, "install", check=True)
    return team


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_manifest_is_valid(runner, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path))
    monkeypatch.setenv("PREK_HOME", str(tmp_path))
    run(tool(runner), "validate-manifest", PROJECT / ".pre-commit-hooks.yaml", check=True)


def test_old_fault_elsewhere_does_not_block_but_all_files_finds_it(team, repo):
    repo.skill("plain", "# Better\n")
    repo.write("README.md", "Hello.\n")
    status, output = team.commit()
    assert status == 0, output
    assert "skills/old" not in output
    status, output = run(team.runner, "run", "--all-files")
    assert status == 1
    assert output.count("skills/old/SKILL.md:5:") == 1
    assert "1 error in 3 skills" in output


def test_any_file_of_a_skill_brings_the_skill_in(team, repo):
    repo.write("skills/old/scripts/deep/tool.bin", b"\0\xff")
    status, output = team.commit()
    assert status == 1
    assert "skills/old/SKILL.md:5:" in output


@pytest.mark.parametrize("change", [["rm"], ["mv", "skills/routed/references/locks.md"], ["mv", "locks.md"]])
def test_losing_a_routed_reference_is_stopped(team, repo, change):
    repo.git(change[0], "skills/routed/references/lock-time.md", *change[1:])
    status, output = team.commit()
    assert status == 1
    assert "PO006 missing-reference" in output
    assert "skills/old" not in output


def test_deleting_a_whole_skill_passes(team, repo):
    repo.git("rm", "-r", "skills/old", "skills/routed")
    status, output = team.commit()
    assert status == 0, output


def test_warnings_are_shown_and_block_only_with_strict(team, repo):
    repo.skill("plain", extra="colour-scheme: red\n")
    status, output = team.commit()
    assert (status, "SK008 unknown-field" in output) == (0, True), output
    team.use({"id": "skillvet", "args": ["--strict"]})
    repo.write("skills/plain/notes.txt", "More.\n")
    assert team.commit().status == 1


def test_staged_text_is_judged_and_not_the_working_file(team, repo):
    repo.skill("plain", BROKEN)
    repo.git("add", ".")
    repo.skill("plain")
    status, output = run("git", "commit", "--message", "Change")
    assert status == 1
    assert "SK012" in output


def test_odd_file_names(team, repo):
    for name in ("--fix", "-x.md", "--select=XX", "@list", "skills/plain/a b é;$(x)'\".txt", "skills/plain/two\nlines"):
        repo.write(name, "Text.\n")
    status, output = team.commit()
    assert status == 0, output
    repo.skill("demo", BROKEN, under="-mes compétences")
    status, output = team.commit()
    assert status == 1
    assert "-mes compétences/demo/SKILL.md:5:" in output


def test_a_push_is_judged_with_its_deletions(team, repo, tmp_path):
    repo.git("clone", "--bare", ".", tmp_path / "origin.git")
    run(team.runner, "install", "--hook-type", "pre-push", check=True)
    repo.git("rm", "skills/routed/references/lock-time.md")
    repo.commit()
    status, output = run("git", "push", tmp_path / "origin.git", "main")
    assert status == 1
    assert "PO006" in output
    assert "skills/old" not in output


def test_fix_stops_the_commit_until_it_is_staged(team, repo):
    team.use({"id": "skillvet", "args": ["--fix"]})
    repo.skill("plain", description="Reviews: a change. Use when reviewing.")
    assert team.commit().status == 1
    assert team.commit().status == 0
    assert '"Reviews: a change.' in repo.git("show", "HEAD:skills/plain/SKILL.md")


def test_registry_hook_holds_the_commit_until_the_registry_is_in_it(team, repo):
    team.use({"id": "skillvet-registry"})
    repo.skill("plain", "## Rules\n\n- Run the tests\n")
    status, output = team.commit("skills")
    assert (status, "Wrote skill-registry.md" in output) == (1, True), output
    status, output = team.commit("skills")
    assert (status, "not in git yet" in output) == (1, True), output
    assert team.commit().status == 0
    assert "- [plain] Run the tests" in repo.git("show", "HEAD:skill-registry.md")

    repo.git("rm", "-r", "skills/plain")
    assert team.commit().status == 1
    assert team.commit().status == 0
    assert "[plain]" not in repo.git("show", "HEAD:skill-registry.md")


def test_both_hooks_with_a_configured_registry(team, repo):
    repo.write("skillvet.toml", '[registry]\noutput = "registry.json"\n')
    team.use({"id": "skillvet-registry"}, {"id": "skillvet"})
    repo.skill("plain", "## Rules\n\n- Run the tests\n")
    assert team.commit().status == 1
    status, output = team.commit()
    assert status == 0, output
    assert "Run the tests" in repo.git("show", "HEAD:registry.json")
