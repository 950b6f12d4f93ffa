import pytest

RULES = "## Rules\n\n- Test the rollback.\n"


@pytest.mark.parametrize("name", ["registry.md", "registry.json"])
def test_only_a_change_of_content_counts(repo, monkeypatch, name):
    repo.write("skillvet.toml", f'registry.output = "{name}"')
    repo.skill(body=RULES)
    stale = [f"CR005 {name}:1:1"]
    assert repo.found() == stale
    repo.run("registry")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    repo.skill(body=f"{RULES}\n## Notes\n\nText.\n")
    assert repo.found() == []
    repo.skill(body=f"{RULES}- Name every index.\n")
    assert repo.found() == stale
