"""A policy of our own, and traces of it."""

import json

from tests.support import route

ROUTES = (
    route("lock-time", "locks", "timeouts", read_order="listed"),
    route("backfill", "batches", "locks"),
    route("rollback"),
)
OPEN = {"version": 1, "event": "route", "skill": "migrate"}
EXEMPT = {"event": "judgment", "reference_exemption": {"reason": "Only a comment changes.", "evidence": ["the diff"]}}


def path(name):
    return f"references/{name}.md"


def load(route_id, name, **fields):
    return {"event": "load", "reference_route": route_id, "path": path(name), "reason": "It adds an index."} | fields


def entry(name, **fields):
    return {"path": path(name), "trigger": "An index.", "applied_rule": "Time it.", "artifact": "A table."} | fields


def judgment(*names, **fields):
    return {"event": "judgment", "reference_basis": [entry(name) for name in names]} | fields


def lines(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


LOADS = load("lock-time", "locks"), load("lock-time", "timeouts")
SOUND = OPEN, *LOADS, judgment("locks", "timeouts")


def replay(repo, trace, fixture=None, *arguments):
    """A trace is events, or the file's content."""
    repo.write("trace.jsonl", trace if isinstance(trace, str | bytes) else lines(*trace))
    if fixture is not None:
        repo.write("fixture.json", fixture if isinstance(fixture, str | bytes) else json.dumps(fixture))
        arguments = "--expect", "fixture.json", *arguments
    return repo.run("replay", "trace.jsonl", "--format", "json", *arguments)


def found(run):
    """Each diagnostic as `CODE:line`."""
    diagnostics = run.json["diagnostics"]
    assert run.status == bool(diagnostics)
    assert all(one["help"] for one in diagnostics)
    return ["{code}:{line}".format(**one) for one in diagnostics]


def said(run):
    return " ".join("{message}. {help}".format(**one) for one in run.json["diagnostics"])
