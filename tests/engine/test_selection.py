import pytest

from tests.support import route

EVERY = ["SK008", "SK012", "CR002"]


@pytest.fixture
def faults(repo):
    repo.skill(body="[a](gone.md)\n\n## Rules\n\n- You should probably sign it\n", extra="colour-scheme: red\n")


@pytest.mark.parametrize(
    ("config", "flags", "codes"),
    [
        ("", "", EVERY),
        ("", "--select SK", ["SK008", "SK012"]),
        ("", "--select broken-link,cr002", ["SK012", "CR002"]),
        ("", "--select SK012 --select CR", ["SK012", "CR002"]),
        ("", "--ignore SK0", ["CR002"]),
        ("", "--select SK012 --ignore SK", ["SK012"]),
        ("", "--select SK012 --ignore broken-link", []),
        ('ignore = ["SK012"]', "--ignore CR", ["SK008"]),
        ('ignore = ["SK012"]', "--select SK", ["SK008", "SK012"]),
        ('select = ["ALL", "SK012"]\nignore = ["SK"]', "", ["SK012", "CR002"]),
        ('select = ["SK012", "CR"]', "--ignore SK", ["CR002"]),
        ('select = ["SK012"]', "--ignore ALL", []),
    ],
)
def test_select_and_ignore(repo, faults, config, flags, codes):
    assert repo.codes() == EVERY  # The cache is warm, and must not answer for another selection.
    repo.write("skillvet.toml", config)
    assert repo.codes(*flags.split()) == codes


def test_closest_severity_wins_and_sets_the_status(repo, faults):
    repo.write("skillvet.toml", '[severity]\nunknown-field = "error"\nSK = "warning"\n')
    assert [one["severity"] for one in repo.diagnostics()] == ["error", "warning", "warning"]
    assert repo.run("check", "--ignore", "SK008").status == 0


@pytest.mark.parametrize(
    "config",
    [
        'ignore = ["broken-lnk"]',
        'severity = { broken-lnk = "error" }',
        'per-path-ignores = { "a/" = ["broken-lnk"] }',
        'per-route-ignores = { a = ["broken-lnk"] }',
    ],
)
def test_misspelt_rule_is_refused_at_its_line(repo, faults, config):
    repo.write("skillvet.toml", f"version = 1\n{config}\n")
    status, _, err = repo.run("check")
    assert (status, err) == (2, "error: skillvet.toml:2: No rule is called `broken-lnk`. Did you mean `broken-link`?\n")


@pytest.mark.parametrize("pattern", ["skills/old", "skills/old/", "old", "skills/o*/SKILL.md", "/skills/old/**"])
def test_per_path_ignores_start_at_the_configuration(repo, monkeypatch, pattern):
    for name in ("old", "new"):
        repo.skill(name, "[a](gone.md)\n")
    repo.write("skillvet.toml", f'[per-path-ignores]\n"{pattern}" = ["SK012"]\n')
    monkeypatch.chdir("skills")
    assert repo.found() == ["SK012 new/SKILL.md:5:1"]


@pytest.mark.parametrize(("key", "left"), [("first", 2), ("a/first", 3), ("c/first", 4)])
def test_per_route_ignores(repo, key, left):
    for name in "ab":
        repo.routed_skill(name, route("first", stop=None), route("second", stop=None))
    repo.write("skillvet.toml", f'[per-route-ignores]\n"{key}" = ["missing-stop"]\n')
    assert repo.codes().count("PO003") == left
