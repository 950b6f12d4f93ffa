import json
from hashlib import sha256

import pytest

from skillvet.report.report import FORMATS
from tests.gate.traces import EXEMPT, LOADS, OPEN, SOUND, entry, found, judgment, lines, load, path, replay, said
from tests.support import REFERENCE, route

FIXTURE = {
    "routes": ["lock-time"],
    "paths": [path("locks"), path("timeouts")],
    "must_contain": ["measured", "bound of"],
    "must_not_contain": ["new schema"],
}
RESULT = "Measured on a copy: the lock has a bound of 2 s."


def saying(result):
    return OPEN, *LOADS, judgment("locks", "timeouts", result=result)


SHAPES = {
    "a relevant path under an unrelated route": ([OPEN, load("rollback", "locks"), *saying(RESULT)[2:]], "TR003:2"),
    "listed order ignored": ([OPEN, *reversed(LOADS), saying(RESULT)[-1]], "TR003:2"),
    "part of a route's set": ([OPEN, LOADS[0], judgment("locks", result=RESULT)], "TR004:3"),
    "no evidence of application": ([OPEN, *LOADS, judgment(result=RESULT)], "TR004:4"),
    "the right answer without the method step": (saying("The lock has a bound of 2 s."), "TR007:4"),
    "keywords without the stop": (saying("Measured the lock time and the timeouts."), "TR007:4"),
    "work absorbed": (saying(f"{RESULT} Here is a new schema too."), "TR007:4"),
    "every route selected": (
        [
            OPEN,
            *LOADS,
            load("backfill", "batches"),
            load("rollback", "rollback"),
            judgment("locks", "timeouts", "batches", "rollback", result=RESULT),
        ],
        "TR006:4 TR006:5",
    ),
    "an exemption where a route was due": ([OPEN, EXEMPT | {"result": RESULT}], "TR006:2"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_pass_but_wrong_shape_is_refused_beside_a_sound_trace(routed, shape):
    trace, expected = SHAPES[shape]
    assert found(replay(routed, saying(RESULT), FIXTURE)) == []
    assert found(replay(routed, trace, FIXTURE)) == expected.split()


def test_a_shared_path_under_the_wrong_route_is_one_fault(routed):
    trace = OPEN, load("backfill", "locks"), load("backfill", "batches"), LOADS[1]
    run = replay(routed, [*trace, judgment("locks", "batches", "timeouts")], {"routes": ["lock-time"]})
    assert found(run) == ["TR006:2"]


@pytest.mark.parametrize(
    ("fixture", "expected", "words"),
    [
        ({"routes": ["lock-time", "rollback"]}, "TR006:4", "`rollback` is expected"),
        ({"routes": ["rollback"]}, "TR006:2 TR006:4", "does not expect"),
        ({"routes": []}, "TR006:2", "does not expect"),
        ({"routes": ["lock-time", "typo"]}, "TR006:4", "Correct the fixture"),
        ({"paths": [path("locks"), path("batches")]}, "TR006:3 TR006:4", "never loaded"),
        ({"skill": "other"}, "TR006:4", "not `other`"),
        ([{}, {"routes": []}], "TR006:4", "expects 2 judgments, and the trace has 1"),
    ],
)
def test_a_fixture_that_is_not_met(routed, fixture, expected, words):
    run = replay(routed, SOUND, fixture)
    assert found(run) == expected.split()
    assert words in said(run)


def test_an_expected_route_inside_another_needs_no_load_of_its_own(repo):
    repo.routed_skill("migrate", route("lock-time", "locks", "timeouts"), route("basics", "locks"))
    assert found(replay(repo, SOUND, {"routes": ["basics", "lock-time"]})) == []


def test_several_judgments_take_one_fixture_each(routed):
    run = replay(routed, [*SOUND, OPEN, EXEMPT], [{"routes": ["lock-time"]}, {"routes": [], "description": "A note."}])
    assert (found(run), run.err) == ([], "No problems in 2 judgments.\n")


@pytest.mark.parametrize(
    ("term", "result", "holds"),
    [
        ("plan", "PLANNED", True),
        ("plan", "an explanation", False),
        ("lock time", "lock\n  time", True),
        (".sql", "up.sql", True),
        ("café", "cafe\u0301", True),
        ("can't", "can’t", True),
        ("timeouts", "only a path has it", False),
    ],
)
def test_how_a_term_matches(routed, term, result, holds):
    assert found(replay(routed, saying(result), {"must_not_contain": [term]})) == ["TR007:4"] * holds


@pytest.mark.parametrize(
    ("trace", "expected", "words"),
    [
        ([OPEN, LOADS[0], LOADS[0]], "TR003:3", "already loaded"),
        ([OPEN, load("nope", "locks")], "TR003:2", "Choose `lock-time`"),
        ([OPEN, load("lock-time", "locks", reason=" ")], "TR003:2", "no reason"),
        ([OPEN, judgment()], "TR004:2", "no exemption"),
        ([OPEN, *LOADS, EXEMPT], "TR004:4", "cannot follow a load"),
        ([OPEN, EXEMPT | judgment("locks")], "TR004:2", "never both"),
        ([OPEN, EXEMPT | judgment()], "TR004:2", "beside the exemption"),
        ([OPEN, EXEMPT | {"reference_exemption": {"reason": "x"}}], "TR004:2", "Give: the diff."),
        ([OPEN, *LOADS, judgment("locks", "locks", "timeouts")], "TR004:4", "2 entries"),
        ([OPEN, *LOADS, judgment("locks", "timeouts", "batches")], "TR004:4", "not loaded"),
        ([OPEN, *LOADS, judgment(reference_basis=[{}])], "TR004:4", "no `path`"),
        ([OPEN | {"skill": "nope"}, EXEMPT], "TR002:1", "are: migrate"),
        ([OPEN, *LOADS], "TR001:3", "opened on line 1 has no judgment"),
        ([OPEN, *SOUND], "TR001:1", "has no judgment"),
        (SOUND[1:], "TR001:1", "No question is open"),
        ([*SOUND, EXEMPT], "TR001:5", "No question is open"),
        ([OPEN | {"version": 2}, EXEMPT], "TR001:1", '"version": 1'),
        ([OPEN, {"event": "lod"}, EXEMPT], "TR001:2", "no known `event`"),
        ([OPEN, load("lock-time", "locks", path=1)], "TR001:2", "`path` must be text"),
        ([OPEN, judgment(reference_basis={})], "TR001:2", "must be a list"),
        ("", "TR001:1", "empty"),
        ("# Notes\n\nText.\nMore.\n", "TR001:1", "not a JSON event"),
        (json.dumps(SOUND), "TR001:1", "not JSON Lines"),
        (json.dumps(OPEN, indent=2) + json.dumps(EXEMPT, indent=2), "TR001:1", "not JSON Lines"),
        (lines(OPEN) + '{"event": "load", "event": "load"}', "TR001:2", "the one before it is lost"),
        (lines(*SOUND).encode("utf-16"), "TR001:1", "UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_one_fault_gives_one_diagnostic(routed, trace, expected, words):
    run = replay(routed, trace)
    assert found(run) == [expected]
    assert words in said(run)


def test_a_trace_cut_anywhere_is_said_to_be_cut_off(routed):
    whole = lines(OPEN, load("rollback", "rollback", reason="café", sha256=None), judgment("rollback")).rstrip()
    for end in [*range(1, len(whole), 4), len(whole) - 2, len(whole) - 1]:
        assert "cut off" in said(replay(routed, whole[:end])), whole[:end]


@pytest.mark.parametrize("value", [None, True, 1.5, [], [None], {"a": 1}])
def test_no_value_of_the_wrong_type_passes_or_crashes(routed, value):
    for index, event in enumerate(SOUND):
        for key in event:
            assert found(replay(routed, [*SOUND[:index], event | {key: value}, *SOUND[index + 1 :]])), key
    for key in entry("locks"):
        basis = [entry("locks") | {key: value}, entry("timeouts")]
        assert found(replay(routed, [OPEN, *LOADS, judgment(reference_basis=basis)])) == ["TR001:4"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_way_a_file_was_saved_changes_nothing(routed, end):
    def saved(text):
        return "\ufeff" + text.replace("\n", f" {end}{end}\t")

    assert found(replay(routed, saved(lines(*saying(RESULT))), saved(json.dumps(FIXTURE, indent=1)))) == []
    assert found(replay(routed, saved(lines(OPEN, LOADS[1])))) == ["TR003:3"]


def test_a_recorder_may_add_fields(routed):
    extra = {"at": 12, "note": "", "tags": [None]}
    closing = judgment(reference_basis=[entry("locks", **extra), entry("timeouts")])
    exempt = EXEMPT | {"reference_exemption": EXEMPT["reference_exemption"] | extra}
    trace = [event | extra for event in (OPEN, *LOADS, closing, OPEN, exempt)]
    assert found(replay(routed, trace, {"must_not_contain": ["absent"]})) == []


def test_recorded_digests_are_checked(routed):
    def digest(text):
        return sha256(text.encode()).hexdigest().upper()

    opening = OPEN | {"policy_sha256": digest(routed.read("skills/migrate/reference-policy.json"))}
    trace = opening, load("rollback", "rollback", sha256=digest(REFERENCE)), judgment("rollback")
    routed.write("skills/migrate/references/rollback.md", REFERENCE.replace("\n", "\r\n"))
    assert found(replay(routed, trace)) == []
    assert found(replay(routed, [OPEN, load("rollback", "rollback", source_trace="x"), trace[2]])) == ["TR005:2"]
    for name in ("reference-policy.json", "references/rollback.md"):
        routed.write(f"skills/migrate/{name}", routed.read(f"skills/migrate/{name}") + "\n")
    assert found(replay(routed, trace)) == ["TR005:1", "TR005:2"]


@pytest.mark.parametrize(
    ("fixture", "words"),
    [
        ("", "empty"),
        ('{"routes": [], "routes": []}', "repeated"),
        ({"route": []}, "did you mean `routes`"),
        ({"routes": "lock-time"}, "must be a list"),
        ({"must_contain": [" "]}, "is empty"),
        ([{"paths": [1]}], "must be text"),
        ("3", "must be a set of keys"),
    ],
)
def test_a_bad_fixture_stops_the_run(routed, fixture, words):
    run = replay(routed, SOUND, fixture)
    assert (run.status, run.out) == (2, "")
    assert "fixture.json" in run.err
    assert words in run.err


@pytest.mark.parametrize("arguments", [["absent"], ["skills"], ["t", "--expect", "absent"], ["t", "--expect", ""]])
def test_a_file_that_cannot_be_opened_stops_the_run(routed, arguments):
    routed.write("t", lines(*SOUND))
    assert routed.run("replay", *arguments)[:2] == (2, "")


@pytest.mark.parametrize("format", FORMATS)
def test_every_output_format(routed, format):
    assert replay(routed, SOUND, None, "--format", format).status == 0
    run = replay(routed, [OPEN, LOADS[1]], None, "--format", format)
    assert run.status == 1
    assert "trace.jsonl" in run.out
    assert "TR003" in run.out
