"""The gate, run over a recorded trace."""

import re
from collections.abc import Iterator
from functools import cache

from pydantic import ValidationError

from skillvet.core import limits
from skillvet.core.diagnostic import Diagnostic, Finding, RuleInfo
from skillvet.core.errors import ParseError
from skillvet.core.source import Source, Span
from skillvet.gate.expectations import compare
from skillvet.gate.library import Library, OpenSkill
from skillvet.gate.machine import Gate, Refusal
from skillvet.gate.trace import EVENTS, Event, Fixture, JudgmentEvent, LoadEvent, RouteEvent
from skillvet.model.breaches import find_breaches, read_json_as, validate
from skillvet.model.files import POLICY_FILE
from skillvet.parse.json_values import parse_json
from skillvet.rules import trace as codes
from skillvet.workspace.reading import read_source, require_source

Fault = tuple[RuleInfo, Finding]
Step = tuple[Span, Event | Finding]
_RECORD_AGAIN = "Record the trace again, or replay it at the commit where it was made."


def read_fixtures(path: str) -> Fixture | list[Fixture]:
    """One for every judgment, or a list with one for each."""
    source = require_source(path)
    if source.text.lstrip().startswith("["):
        return read_json_as(list[Fixture], source, "fixture")
    return read_json_as(Fixture, source, "fixture")


def replay(
    path: str, library: Library, expected: Fixture | list[Fixture] | None = None
) -> tuple[list[Diagnostic], int]:
    """The diagnostics, and the number of judgments."""
    try:
        source = read_source(path, limits.RECORD_BYTES)
    except ParseError as error:
        return [Diagnostic.of(codes.MALFORMED_TRACE, error.finding)], 0
    questions = _questions(source)
    faults: list[Fault] = []
    if not questions:
        faults.append((codes.MALFORMED_TRACE, Finding(source.span(0, 0), "The trace is empty", "Record a judgment.")))
    elif isinstance(expected, list) and len(expected) != len(questions):
        message = f"The fixture expects {len(expected)} judgments, and the trace has {len(questions)}"
        faults.append((codes.UNEXPECTED_ROUTE, Finding(questions[-1][-1][0], message, "Give one entry for each.")))
    open_skill = cache(library.open)
    for index, steps in enumerate(questions):
        fixture = (expected[index] if index < len(expected) else None) if isinstance(expected, list) else expected
        line, first = steps[0]
        malformed = [event for _, event in steps if isinstance(event, Finding)]
        if malformed:
            faults += [(codes.MALFORMED_TRACE, finding) for finding in malformed]
        elif not isinstance(first, RouteEvent):
            faults.append(
                (codes.MALFORMED_TRACE, Finding(line, "No question is open here", "Start with a `route` event."))
            )
        else:
            try:
                faults += _judge(open_skill(first.skill), steps, fixture)
            except Refusal as refusal:
                faults.append((codes.UNUSABLE_SKILL, Finding(line, refusal.reason, refusal.next_step)))
    return [Diagnostic.of(*fault) for fault in faults], len(questions)


def _questions(source: Source) -> list[list[Step]]:
    questions: list[list[Step]] = []
    for match in re.finditer(r"\S[^\n]*", source.text):
        line = source.span(*match.span())
        event = _event(line)
        if not questions or isinstance(event, RouteEvent) or isinstance(questions[-1][-1][1], JudgmentEvent):
            questions.append([])
        questions[-1].append((line, event))
    return questions


def _event(line: Span) -> Event | Finding:
    try:
        root = parse_json(Source(line.source.path, line.text))
    except ParseError as error:
        if (
            line.end == len(line.source.text.rstrip())
            and line.text.startswith("{")
            and not line.text.rstrip().endswith("}")
        ):
            return Finding(line, "The trace is cut off in the middle of this line", "Record it again.")
        cause = error.finding.message.replace("The file ends", "The line ends")
        return Finding(line, f"This line is not a JSON event: {cause}", "Write each event as one object on one line.")
    format = EVENTS.get(root.fields["event"].text if "event" in root.fields else "")
    if format is None:
        return Finding(line, "This line has no known `event`", 'Write "route", "load" or "judgment".')
    try:
        event: Event = validate(format, root.to_python())
    except ValidationError:
        breach = find_breaches(format, root.to_python())[0]
        return Finding(line, breach.message, breach.help or "Correct the event.")
    return event


def _judge(skill: OpenSkill, steps: list[Step], fixture: Fixture | None) -> Iterator[Fault]:
    """Stops at the first refusal, since all that follows it would be refused too."""
    gate, loads = Gate(skill.contract), []
    for line, event in steps:
        try:
            if isinstance(event, LoadEvent):
                gate = gate.load(event.reference_route, event.path, event.reason)
                loads.append(line)
                yield from _changed_reference(skill, event, line)
            elif isinstance(event, JudgmentEvent):
                gate = gate.judge(event.reference_basis or (), event.reference_exemption)
                yield from compare(fixture, gate, event, loads, line) if fixture else ()
            elif isinstance(event, RouteEvent) and event.policy_sha256 not in (None, *skill.digests(POLICY_FILE)):
                yield codes.CHANGED_SOURCE, Finding(line, "The policy is not the one that was recorded", _RECORD_AGAIN)
        except Refusal as refusal:
            code = codes.REFUSED_LOAD if isinstance(event, LoadEvent) else codes.REFUSED_JUDGMENT
            yield code, Finding(line, refusal.reason, refusal.next_step)
            return
    if not gate.is_judged:
        message = f"The trace is cut off: the question opened on line {steps[0][0].line} has no judgment"
        yield codes.MALFORMED_TRACE, Finding(steps[-1][0], message, "Close it with a `judgment` event.")


def _changed_reference(skill: OpenSkill, load: LoadEvent, line: Span) -> Iterator[Fault]:
    reference = skill.reference(load.path)
    if load.sha256 is not None and load.sha256.lower() not in skill.digests(load.path):
        yield codes.CHANGED_SOURCE, Finding(line, f"`{load.path}` is not the text that was recorded", _RECORD_AGAIN)
    elif load.source_trace is not None and load.source_trace.split() != (reference.source_trace or "").split():
        yield (
            codes.CHANGED_SOURCE,
            Finding(line, f"`{load.path}` has another Source Trace than was recorded", _RECORD_AGAIN),
        )
