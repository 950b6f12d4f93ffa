"""PO005 to PO008, and PO013."""

import json

import pytest

from tests.rules.helpers import POLICY, assert_fixed, assert_marked, assert_no_fix, edited_policy, said
from tests.support import REFERENCE, policy, route

PATH = '"references/lock-time.md"'


@pytest.fixture(autouse=True)
def routed(repo):
    repo.routed_skill()


@pytest.mark.parametrize(
    ("code", "path", "safe"),
    [
        ("PO005", "./references/lock-time.md", True),
        ("PO005", "references\\lock-time.md", True),
        ("PO005", "lock-time.md", False),
        ("PO005", "references/lock-time", False),
        ("PO005", "references/lock-time.md#part", False),
        ("PO005", "../other/references/lock-time.md", False),
        ("PO006", "references/Lock-Time.md", True),
    ],
)
def test_a_path_written_wrongly(repo, code, path, safe):
    assert_marked(repo, code, POLICY, edited_policy(PATH, "‸" + json.dumps(path)))
    assert_fixed(repo, POLICY, policy(), safe)


@pytest.mark.parametrize("path", ["references/deep/lock-time.md", "references/lock-time.MD"])
def test_a_file_that_routes_cannot_load(repo, path):
    (repo.root / "skills/demo/references/lock-time.md").unlink()
    repo.write(f"skills/demo/{path}", REFERENCE)
    assert_marked(repo, "PO005", POLICY, edited_policy(PATH, f'‸"{path}"'))
    assert "Move or rename" in said(repo)
    assert_no_fix(repo, POLICY)


def test_a_misspelt_path_leaves_no_reference_uncovered(repo):
    assert_marked(repo, "PO006", POLICY, edited_policy(PATH, '‸"references/lock-tme.md"'))
    assert "Did you mean `references/lock-time.md`?" in said(repo)


def test_short_names_are_not_near_each_other(repo):
    repo.write("skills/demo/references/a.md", REFERENCE)
    repo.write(POLICY, policy(route("lock-time", "lock-time", "b")))
    assert repo.codes() == ["PO006", "PO007"]


def test_an_item_of_the_wrong_type_hides_what_is_covered(repo):
    repo.write("skills/demo/references/a.md", REFERENCE)
    assert_marked(repo, "PO002", POLICY, edited_policy(PATH, f'{PATH}, ‸["references/a.md"]'))


@pytest.mark.parametrize("name", ["extra.md", "deep/extra.md"])
def test_uncovered(repo, name):
    repo.write("skills/demo/references/data.json", "{}")
    assert_marked(repo, "PO007", f"skills/demo/references/{name}", f"\n‸{REFERENCE}")


@pytest.mark.parametrize("indent", [2, None])
def test_missing_read_order(repo, indent):
    def written(order):
        return json.dumps(json.loads(policy(route("lock-time", "lock-time", "b", read_order=order))), indent=indent)

    repo.write("skills/demo/references/b.md", REFERENCE)
    repo.write(POLICY, written(None))
    assert repo.found() == [f"PO008 {POLICY}:{'4:5' if indent else '1:27'}"]
    assert_fixed(repo, POLICY, written("listed"), safe=False)


def test_a_misspelt_read_order_is_not_missing(repo):
    repo.write("skills/demo/references/b.md", REFERENCE)
    text = edited_policy('"read_order"', '‸"readOrder"', route("lock-time", "lock-time", "b"))
    assert_marked(repo, "PO002", POLICY, text)


@pytest.mark.parametrize(
    ("names", "order", "found"),
    [(("c", "b", "a"), "listed", [f"PO013 {POLICY}:21:5"]), (("c", "a"), "any", []), (("a", "c"), "listed", [])],
)
def test_conflicting_order(repo, names, order, found):
    (repo.root / "skills/demo/references/lock-time.md").unlink()
    first = route("lock-time", "a", "b", "c", read_order="listed")
    repo.routed_skill("demo", first, route("rollback", *names, read_order=order))
    assert repo.found() == found
