import pytest

from tests.support import REFERENCE

LINK = "[a](gone.md)"
HEDGE = "You should probably sign it"


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        (f"{LINK} <!-- skillvet: ignore[SK012] -->", []),
        (f"{LINK} <!--skillvet:ignore[broken-link] made by the build -->", []),
        (f"<!-- skillvet: ignore[SK012] -->\n\n{LINK}", []),
        (f"<!-- skillvet: ignore[SK012] -->\n{LINK}\n{LINK}", ["SK012"]),
        (f"{LINK} <!-- skillvet: ignore[SK012] -->\n{LINK}", ["SK012"]),
        (f"> <!-- skillvet: ignore[SK012] -->\n>\n> {LINK}", []),
        (f"<!-- skillvet: ignore[SK012]\n  The build makes it. -->\n{LINK}", []),
        (f"| a |\n| - |\n| {LINK} <!-- skillvet: ignore[SK012] --> |", []),
        (f"{LINK}\n\n{LINK}\n\n<!-- skillvet: ignore-file[SK] -->", []),
        ("## Rules\n\n- Run the tests\n- Run the\n  tests <!-- skillvet: ignore[CR004] -->", []),
        (f"## Rules\n\n- Run it\n<!-- skillvet: ignore[CR002] -->\n- {HEDGE}", []),
        (f"{LINK} `<!-- skillvet: ignore[SK012] -->`", ["SK012"]),
        (f"```\n<!-- skillvet: ignore-file[SK012] -->\n```\n{LINK}", ["SK012"]),
        (f"{LINK} <!-- skillvet: ignore[CR002] -->", ["SK012", "SV001"]),
        (f"{LINK} <!-- skillvet: ignore[SK012, CR002] -->", ["SV001"]),
        (f"{LINK} <!-- skillvet: ignore -->", ["SK012", "SV001"]),
        (f"{LINK} <!-- skillvet: disable SK012 -->", ["SK012", "SV001"]),
        ("<!-- skillvet: ignore[SK012] -->", ["SV001"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_in_markdown(repo, body, codes, line_end):
    file = repo.skill(body=f"{body}\n")
    file.write_bytes(file.read_bytes().replace(b"\n", line_end.encode()))
    assert repo.codes() == codes


@pytest.mark.parametrize(
    ("extra", "codes"),
    [
        ("colour-scheme: red  # skillvet: ignore[SK008]", []),
        ("# skillvet: ignore[unknown-field]\ncolour-scheme: red", []),
        ("colour-scheme: |  # skillvet: ignore[SK008]\n  red", []),
        ('colour-scheme: "red # skillvet: ignore[SK008]"', ["SK008"]),
        ("colour-scheme: |\n  # skillvet: ignore-file[SK008]", ["SK008"]),
        ("license: MIT # skillvet: ignore[SK008]", ["SV001"]),
    ],
)
def test_in_frontmatter(repo, extra, codes):
    repo.skill(extra=f"{extra}\n")
    assert repo.codes() == codes


@pytest.mark.parametrize("rule", [HEDGE, f"{HEDGE}\n  before the release"])
def test_at_the_end_of_a_hedged_rule(repo, rule):
    repo.skill(body=f"## Rules\n\n- {rule} <!-- skillvet: ignore[CR002] -->\n")
    assert repo.codes() == []


def test_rewording_a_hedge_keeps_the_comment_after_it(repo):
    file = repo.skill(body="## Rules\n\n- You should sign it <!-- since 1.2 -->\n")
    repo.run("check", "--fix", "--unsafe-fixes")
    assert file.read_text().endswith("- Sign it <!-- since 1.2 -->\n")


def test_comment_covers_only_its_own_file(repo):
    repo.routed_skill()
    repo.write("skills/demo/references/lock-time.md", f"{REFERENCE}\n## More\n\n{LINK}\n")
    repo.write("skills/demo/references/b.md", f"<!-- skillvet: ignore-file[PO007, SK012] -->\n{LINK}\n\n{REFERENCE}")
    assert repo.found() == ["SK012 skills/demo/references/lock-time.md:11:1"]


def test_rule_that_looks_across_skills(repo):
    repo.skill("a")
    repo.write("skills/b/SKILL.md", "---\nname: a # skillvet: ignore[SK007, SK009]\ndescription: Fine.\n---\n")
    assert repo.codes() == []


def test_not_unused_when_its_rule_did_not_run(repo):
    repo.skill(body="Text <!-- skillvet: ignore[SK012, SK018] -->\n")
    assert repo.codes("--ignore", "SK012") == []
    assert repo.codes("--ignore", "SK012", "--host", "codex") == ["SV001"]


def test_not_unused_when_a_file_that_it_depends_on_is_broken(repo):
    repo.routed_skill().write_text("{")
    repo.write("skills/demo/references/b.md", f"<!-- skillvet: ignore-file[PO007] -->\n{REFERENCE}")
    assert repo.codes() == ["PO001"]


def test_misspelt_rule_is_named(repo):
    repo.skill(body=f"{LINK} <!-- skillvet: ignore[broken-lnk] -->\n")
    assert "Did you mean `broken-link`?" in repo.diagnostics()[1]["message"]


def test_comment_does_not_ship(repo):
    repo.skill(body=f"## Rules\n\n- {HEDGE} <!-- skillvet: ignore[CR002] -->\n")
    assert f"- [demo] {HEDGE}\n" in repo.run("registry").out
