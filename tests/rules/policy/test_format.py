"""PO001 to PO004."""

import pytest

from tests.rules.helpers import POLICY, assert_fixed, assert_marked, edited_policy, said
from tests.support import policy, route

STOP = '"The lock time has a measured bound."'


@pytest.fixture(autouse=True)
def routed(repo):
    repo.routed_skill()


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("PO001", '"version": 2,', '"version": ‸2'),
        ("PO001", '"stop":', '"stop": "a", ‸"stop":'),
        ("PO002", '"version": 2', '"version": ‸"2"'),
        ("PO002", '"version": 2', '"version": ‸1, "rules": []'),
        ("PO002", '{\n  "version": 2,', "‸{"),
        ("PO002", '"version": 2', '"version": 2, ‸"notes": ""'),
        ("PO002", '"routes"', '‸"route"'),
        ("PO002", '"stop"', '‸"stops"'),
        ("PO002", '"stop"', '‸"stop_condition"'),
        ("PO002", '"stop"', '‸"stopWhen"'),
        ("PO002", '"references"', '‸"refrences"'),
        ("PO002", STOP, "‸5"),
        ("PO002", '"What bounds the lock time?"', '‸" "'),
        ("PO002", '"The diff changes the lock time."', '‸"TODO"'),
        ("PO002", '"references/lock-time.md"', '‸{"path": "references/lock-time.md"}'),
        ("PO002", '"stop"', '"read_order": ‸"first", "stop"'),
        ("PO002", '"the diff"', '‸"TBD"'),
        *[("PO003", STOP, f"‸{stop}") for stop in ('""', '" "', "null", '"TODO"', '"n/a"')],
        ("", '"version": 2', '"$schema": "policy.schema.json", "version": 2'),
        ("", '"The schema itself has to change."', '"None"'),
        ("", STOP, '"No TODO is left in the migration."'),
    ],
)
def test_one_fault_one_finding(repo, code, old, new):
    assert_marked(repo, code, POLICY, edited_policy(old, new))


@pytest.mark.parametrize(("code", "key"), [("PO003", "stop"), ("PO002", "question"), ("PO002", "references")])
def test_an_absent_key_points_at_the_route(repo, code, key):
    repo.write(POLICY, policy(route() | {key: None}).replace(f'      "{key}": null,\n', ""))
    assert repo.found() == [f"{code} {POLICY}:4:5"]


@pytest.mark.parametrize(
    "text", ["‸[]", '{"version": 2, "routes": ‸[], "exemption": {"when": "a b", "evidence": ["c"]}}']
)
def test_no_routes(repo, text):
    assert_marked(repo, "PO002", POLICY, text)


def test_a_copied_route_is_a_duplicate_id_alone(repo):
    repo.write(POLICY, policy(route(), route()))
    assert repo.found() == [f"PO004 {POLICY}:19:13"]
    assert "on line 5" in said(repo)


@pytest.mark.parametrize(
    ("old", "new", "safe"),
    [
        ('"the diff"', '"the diff",', True),
        ('"version": 2,', '"version": 2', True),
        ('"method_step"', '"methodStep"', True),
        ('"stop"', '"stop_condition"', False),
    ],
)
def test_fix(repo, old, new, safe):
    repo.write(POLICY, edited_policy(old, new).replace("\n", "\r\n"))
    assert_fixed(repo, POLICY, policy().replace("\n", "\r\n"), safe)


def test_fixes_never_repeat_a_key(repo):
    repo.write(POLICY, edited_policy('"trigger"', '"Trigger": "The diff adds an index.", "triggers"'))
    repo.run("check", "--fix")
    assert repo.codes() == ["PO002"]
