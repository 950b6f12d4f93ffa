"""PO009 to PO011, and PO014. tests/language/routes/ holds the range of wordings."""

import pytest

from tests.rules.helpers import POLICY, assert_marked, said
from tests.support import policy, route


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("PO011", {"trigger": "Always"}),
        ("PO011", {"stop": "When done."}),
        ("PO014", {"trigger": "The user is a beginner."}),
        ("PO014", {"question": "What does chapter 3 of SICP say about state?"}),
        ("PO014", {"trigger": "Optional background reading on locks."}),
    ],
)
def test_at_the_value(repo, code, fields):
    repo.routed_skill()
    [text] = fields.values()
    assert_marked(repo, code, POLICY, policy(route(**fields)).replace(f'"{text}"', f'‸"{text}"'))


@pytest.mark.parametrize(
    "fields",
    [
        {"trigger": "Writes queue up, a deploy times out, or the replica lags."},
        {"question": "Is the lock short, long, or unbounded?", "artifacts": ["a table of statements and their locks"]},
        {"method_step": "whatever it takes, or ask"},
        {"trigger": "The job always times out on the orders table."},
    ],
)
def test_correct(repo, fields):
    repo.routed_skill("demo", route(**fields))
    assert repo.found() == []


def test_two_routes_in_one(repo):
    joined = route(
        question="How long is the table locked, or which users may read the audit log?",
        trigger="The diff alters a table, or a role gains access to the audit log.",
        stop="Every lock on the table is timed, or every role that reads the audit log is approved.",
    )
    repo.routed_skill("demo", joined)
    assert repo.found() == [f"PO009 {POLICY}:4:5"]
    assert "How long is the table locked" in said(repo)


def test_one_route_twice(repo):
    repo.routed_skill("demo", route(), route() | {"id": "again"})
    assert repo.found() == [f"PO010 {POLICY}:18:5"]


def test_placeholders_do_not_overlap(repo):
    repo.routed_skill("demo", route(question="TODO"), route("rollback", question="TODO"))
    assert repo.codes() == ["PO002", "PO002"]
