import pytest


def test_every_listed_rule_has_a_page_by_name_and_by_code(repo):
    rules = repo.run("rules", "--format", "json").json
    assert [line.split()[:3] for line in repo.run("rules").out.splitlines()] == [
        [rule["code"], rule["name"], rule["severity"]] for rule in rules
    ]
    for rule in rules:
        status, page, _ = repo.run("explain", rule["name"])
        assert (status, rule["code"] in page) == (0, True)
        assert repo.run("explain", rule["code"].lower()).out == page


@pytest.mark.parametrize(
    ("name", "said"),
    [("broken_link", "Did you mean `broken-link`?"), ("SK", "is a group"), ("zzz", "`skillvet rules` lists them")],
)
def test_unknown_rule(repo, name, said):
    status, out, err = repo.run("explain", name)
    assert (status, out, said in err) == (2, "", True)
